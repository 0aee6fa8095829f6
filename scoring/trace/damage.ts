import { ATTR } from '../../tracing/attributes.js';
import { failureOf, type Span } from '../../tracing/otlp.js';
import type { Agent } from './run.js';

/** Why a trace can't be the whole run, if so. `foreignSpans` is how many another program has added to it. */
export function damageIn(
  root: Span,
  inroadSpans: readonly Span[],
  foreignSpans: number,
  agents: readonly Agent[],
): string | undefined {
  const ids = new Set(inroadSpans.map(({ spanId }) => spanId));
  const stated = root.attributes[ATTR.spanCount];
  // Whoever has added spans may have counted them in.
  if (stated !== ids.size && stated !== ids.size + foreignSpans)
    return `The trace has ${ids.size} spans, and the run had ${stated}`;
  if (inroadSpans.some(({ parentSpanId }) => parentSpanId && !ids.has(parentSpanId)))
    return 'A span has lost its parent';
  if (agents.some(({ requests }) => requests.some(({ turn }) => turn > requests.length)))
    return 'The trace has lost a request';
  const empty = agents
    .flatMap(({ requests, executions }) => [
      ...requests.filter(({ reply }) => !reply),
      ...executions.filter(({ effect }) => !effect),
    ])
    .find(({ span }) => !failureOf(span));
  if (empty) return `The span "${empty.span.name}" has lost its content`;
  return failureOf(root) || ATTR.answer in root.attributes ? undefined : 'The root span has lost the answer';
}
