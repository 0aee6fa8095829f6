import { ATTR } from '../../tracing/attributes.js';
import { inroadSpansOf } from '../../tracing/inroad-spans.js';
import type { Span } from '../../tracing/otlp.js';

/** Over both agents. Each sum is `null` where no reply reported it. */
export interface Usage {
  inputTokens: number | null;
  outputTokens: number | null;
  /** In US dollars. */
  cost: number | null;
  /** The model versions that answered. */
  versions: string[];
}

export function sumOfKnown(values: readonly unknown[]): number | null {
  const known = values.filter((value) => typeof value === 'number');
  return known.length > 0 ? known.reduce((sum, value) => sum + value) : null;
}

export function usageIn(spans: readonly Span[]): Usage {
  const inroadSpans = inroadSpansOf(spans);
  const all = (key: string): unknown[] => inroadSpans.map(({ attributes }) => attributes[key]);
  return {
    inputTokens: sumOfKnown(all(ATTR.inputTokens)),
    outputTokens: sumOfKnown(all(ATTR.outputTokens)),
    cost: sumOfKnown(all(ATTR.cost)),
    versions: [...new Set(all(ATTR.responseModel).filter((version) => typeof version === 'string'))],
  };
}
