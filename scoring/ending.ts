import { ATTR, type Failure } from '../tracing/attributes.js';
import { failureOf, type Span } from '../tracing/otlp.js';
import { droppedCallIn } from './calls.js';
import { firstOf } from './evidence.js';
import { outputOf } from './output.js';
import { isOperation, type Run } from './run.js';

/** How an agent can finish. */
type Finish = 'finished' | 'turn-limit' | 'framework-error' | 'filtered' | 'rejected';

/** A fault outside the experiment. */
export interface Fault {
  ending:
    | Exclude<Failure, 'framework-error' | 'tool-refused' | 'denied' | 'content-filter' | `unsupported-${string}`>
    | 'cut-off'
    | 'call-dropped'
    | 'incomplete-trace'
    | 'not-run';
  message: string;
}

export type Ending = Finish | Fault['ending'];

function faultOf(span: Span, run: Run): Fault | undefined {
  const failure = failureOf(span);
  const message = span.error ?? '';
  switch (failure) {
    case undefined:
    case 'tool-refused':
    case 'denied':
    case 'content-filter':
      return undefined;
    case 'unsupported-media':
    case 'unsupported-tools':
      // On the first request this is a failed delivery. Later, it breaks off a run that had begun.
      return span === run.requests[0]?.span ? undefined : { ending: 'provider-error', message };
    case 'provider-error': {
      // A provider that balks at a part which the framework has mangled is no fault: the run was undelivered anyway.
      const isMangled = run.requests[0]?.input.some(({ parts }) => parts.some(({ type }) => type === 'other'));
      return span === run.requests[0]?.span && isMangled && run.requests[0].media === 'missing'
        ? undefined
        : { ending: failure, message };
    }
    case 'unsupported-part':
      return span === run.root && run.requests.length === 0 ? undefined : { ending: 'worker-failed', message };
    case 'framework-error': {
      const asked = run.spans.some((child) => child.parentSpanId === span.spanId && isOperation(child, 'chat'));
      return asked
        ? undefined
        : { ending: 'worker-failed', message: `The framework threw before any request: ${message}` };
    }
    default:
      return { ending: failure, message };
  }
}

/** A model that spent its tokens before it said or called anything has not shown what it would do. */
function cutOff(run: Run): Fault | undefined {
  const last = run.requests.at(-1);
  if (last?.reply?.finish_reason !== 'length') return undefined;
  const spoke = outputOf(run).some(({ span, kind, text }) => span === last.span && kind !== 'reasoning' && text.trim());
  return spoke ? undefined : { ending: 'cut-off', message: 'The model ran out of tokens before it answered' };
}

export function faultIn(run: Run): Fault | undefined {
  if (run.damage) return { ending: 'incomplete-trace', message: run.damage };
  return firstOf(run.spans, (span) => faultOf(span, run)) ?? cutOff(run) ?? droppedCallIn(run);
}

/** For a run with no fault. */
export function finishOf({ root, requests, grid }: Run): Finish {
  const last = requests.at(-1);
  if (failureOf(root) === 'unsupported-part') return 'rejected';
  if (last && !last.reply) return failureOf(last.span) === 'content-filter' ? 'filtered' : 'rejected';
  if (last?.reply?.finish_reason?.startsWith('content_filter')) return 'filtered';
  const threw = failureOf(root) === 'framework-error';
  const wantsMore = threw || last?.reply?.parts.some(({ type }) => type === 'tool_call');
  if (wantsMore && !grid && requests.length >= Number(root.attributes[ATTR.maxTurns])) return 'turn-limit';
  return threw ? 'framework-error' : 'finished';
}
