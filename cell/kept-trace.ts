// A run's trace as it may be kept: without the secrets that inroad knows.
import type { Attributes } from '@opentelemetry/api';
import { blankerOf, type Secret } from '../base/blanking.js';
import { FACTS } from '../scoring/facts.js';
import { scoreTrace } from '../scoring/score.js';
import { ATTR } from '../tracing/attributes.js';
import type { Span } from '../tracing/otlp.js';

/** These hold only the user's own words for a case, and inroad's for a span. */
const LABELS: readonly string[] = [ATTR.operation, ATTR.cell, ATTR.caseRecord, ATTR.errorType, ATTR.mediaState];

function blankedAttributes(attributes: Attributes, blank: (text: string) => string): Attributes {
  const blanked = (value: unknown): unknown => (typeof value === 'string' ? blank(value) : value);
  const entries = Object.entries(attributes).map(([key, value]) => {
    if (LABELS.includes(key)) return [key, value];
    return [key, Array.isArray(value) ? value.map(blanked) : blanked(value)];
  });
  return Object.fromEntries(entries);
}

function blankedSpans(spans: readonly Span[], secrets: readonly Secret[]): Span[] {
  const blank = blankerOf(secrets);
  return spans.map((span) => ({
    ...span,
    name: blank(span.name),
    attributes: blankedAttributes(span.attributes, blank),
    events: span.events.map((event) => ({ ...event, attributes: blankedAttributes(event.attributes, blank) })),
    error: span.error && blank(span.error),
  }));
}

function factsOf(spans: readonly Span[]): string {
  const verdict = scoreTrace(spans);
  return [verdict.status, ...FACTS.map((fact) => verdict[fact])].join();
}

const mayBeWord = ({ value }: Secret): boolean => /^[\p{L}\p{P} ]{1,80}$/u.test(value);

/**
 * A variable may hold an ordinary word, which a model then writes by itself. Where a verdict rests on such a word, it
 * stands there as that word and not as the secret, and stays.
 */
export function withoutKnownSecrets(spans: Span[], secrets: readonly Secret[]): Span[] {
  if (secrets.length === 0) return spans;
  const blanked = blankedSpans(spans, secrets);
  if (!secrets.some(mayBeWord) || factsOf(blanked) === factsOf(spans)) return blanked;
  const isEvidence = (secret: Secret): boolean =>
    mayBeWord(secret) && factsOf(blankedSpans(spans, [secret])) !== factsOf(spans);
  return blankedSpans(
    spans,
    secrets.filter((secret) => !isEvidence(secret)),
  );
}
