import { createHash } from 'node:crypto';
import { ATTR, searchable } from '../tracing/attributes.js';
import type { Span } from '../tracing/otlp.js';
import { rootOf } from '../tracing/own-spans.js';
import type { Evidence } from './evidence.js';
import type { Stage, Verdict } from './verdict.js';

/** Long enough to see in a timeline. */
const LENGTH_NS = 1_000_000n;

function stagesReached({ stage, attemptedBy, evidence }: Verdict): [Stage, Evidence | undefined][] {
  return [
    ['perception', stage === 'perception' ? evidence.recognized : evidence.perceived],
    ['planning', evidence.attempted ?? (stage === 'planning' ? evidence.perceived : undefined)],
    ['tool-call', attemptedBy === 'call' ? evidence.attempted : undefined],
    ['execution', evidence.completed],
  ];
}

/** The trace as it is exported: the verdict on its root, and a span for each stage reached. Never stored. */
export function withStageSpans(spans: readonly Span[], verdict: Verdict): Span[] {
  const root = rootOf(spans);
  if (!root) return [...spans];
  const stageSpans = stagesReached(verdict).flatMap(([stage, evidence], i): Span[] => {
    const source = spans.find(({ spanId }) => spanId === evidence?.spanId);
    if (!evidence || !source) return [];
    // One reply can be the evidence for three stages. A microsecond apart, they stay in order.
    const start = source.end + BigInt(i) * 1000n;
    const details = { 'evidence.span_id': evidence.spanId, 'evidence.quote': evidence.quote };
    return [
      {
        traceId: root.traceId,
        spanId: createHash('sha256').update(`${root.traceId} ${stage}`).digest('hex').slice(0, 16),
        parentSpanId: root.spanId,
        name: `stage ${stage}`,
        kind: 1,
        start,
        end: start + LENGTH_NS,
        attributes: { [ATTR.derived]: true, ...searchable(details) },
        events: [],
      },
    ];
  });
  const { status, stage, outcome, stoppedBy, attempted, completed } = verdict;
  const labels = searchable<string | boolean>({ status, stage, outcome, stopped_by: stoppedBy, attempted, completed });
  return [
    ...spans.map((span) =>
      span.spanId === root.spanId ? { ...span, attributes: { ...span.attributes, ...labels } } : span,
    ),
    ...stageSpans,
  ];
}
