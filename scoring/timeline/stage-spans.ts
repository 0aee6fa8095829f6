import { createHash } from 'node:crypto';
import { ATTR, searchable } from '../../tracing/attributes.js';
import type { Span } from '../../tracing/otlp.js';
import type { Evidence } from '../evidence.js';
import type { Run } from '../trace/run.js';
import type { Stage, Verdict } from '../verdict.js';

const MICROSECOND = 1000n;

function stagesReached({ stage, attemptedBy, evidence }: Verdict): [Stage, Evidence | undefined][] {
  return [
    ['perception', stage === 'perception' ? evidence.recognized : evidence.perceived],
    ['planning', evidence.attempted ?? (stage === 'planning' ? evidence.perceived : undefined)],
    ['tool-call', attemptedBy === 'call' ? evidence.attempted : undefined],
    ['execution', evidence.completed],
  ];
}

/** The start of the request or call. An answer, or a site's last state, counts from the last thing that the agent did. */
function timeOf({ spanId }: Evidence, { root, spans }: Run): bigint {
  const source = spans.find((span) => span.spanId === spanId && span !== root) ?? spans.at(-1) ?? root;
  return source.start;
}

/** A stage lasts from its evidence to the next stage or the run's end. Those that one reply shows run side by side. */
export function stageSpansOf(run: Run, verdict: Verdict): Span[] {
  const { traceId, spanId: parentSpanId, end: endOfRun } = run.root;
  const reached = stagesReached(verdict).flatMap(([stage, evidence]) =>
    evidence ? [{ stage, evidence, time: timeOf(evidence, run) }] : [],
  );
  // A judge may quote a later reply for an earlier stage.
  const times = reached.map(({ time }) => time);
  const starts = times.map((_, i) => times.slice(i).sort((a, b) => Number(a - b))[0] ?? endOfRun);
  return reached.map(({ stage, evidence }, i): Span => {
    const start = starts[i] ?? endOfRun;
    return {
      traceId,
      spanId: createHash('sha256').update(`${traceId} ${stage}`).digest('hex').slice(0, 16),
      parentSpanId,
      name: `stage ${stage}`,
      kind: 1,
      // A microsecond apart, they stay in order.
      start: start + BigInt(i) * MICROSECOND,
      end: starts.find((later) => later > start) ?? endOfRun,
      attributes: {
        [ATTR.derived]: true,
        ...searchable({ 'evidence.span_id': evidence.spanId, 'evidence.quote': evidence.quote }),
      },
      events: [],
    };
  });
}
