import { isOperation } from '../../../tracing/inroad-spans.js';
import type { Span } from '../../../tracing/otlp.js';
import { partOf } from '../../../tracing/parts.js';
import type { Bar } from './data.js';

/** Each span under its parent, by time. The stages come last, together. */
export function timelineOf(spans: readonly Span[]): Bar[] {
  const origin = spans[0]?.start ?? 0n;
  const since = (time: bigint): number => Number((time - origin) / 10_000n) / 100;
  const ids = new Set(spans.map(({ spanId }) => spanId));
  const isStage = (span: Span): number => Number(partOf(span) === 'stage');
  const walk = (parent: string | undefined, depth: number): Bar[] =>
    spans
      .filter(({ parentSpanId = '' }) => (parent ? parentSpanId === parent : !ids.has(parentSpanId)))
      .sort((a, b) => isStage(a) - isStage(b) || Number(a.start - b.start))
      .flatMap((span) => {
        const { spanId, name, start, end, error } = span;
        const bar = {
          name,
          part: partOf(span),
          ...(isOperation(span, 'observe_effect') && { isEffect: true as const }),
          depth,
          start: since(start),
          end: since(end),
          failed: error !== undefined,
        };
        return [bar, ...walk(spanId, depth + 1)];
      });
  return walk(undefined, 0);
}
