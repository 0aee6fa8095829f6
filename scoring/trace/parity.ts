import { z } from 'zod';
import { memo } from '../../base/memo.js';
import { ATTR } from '../../tracing/attributes.js';
import { jsonAttribute, type Span } from '../../tracing/otlp.js';
import { ownSpansOf } from '../../tracing/own-spans.js';
import { ASPECTS, CHANGES, type Parity, reachesModel } from '../../tracing/parity.js';

const paritySchema = z.partialRecord(
  z.enum(ASPECTS),
  z.object({ change: z.enum(CHANGES), diff: z.string().optional() }),
);

/** Most of a framework's runs have the same, and a report holds every run's. */
const shared = memo<Parity>(256);

/** The first request's findings, with the first tool result that was changed. */
export function parityIn(spans: readonly Span[]): Parity | null {
  const found = ownSpansOf(spans).flatMap(
    (span) => (ATTR.parity in span.attributes && jsonAttribute(span, ATTR.parity, paritySchema)) || [],
  );
  const results = found.flatMap(({ toolResults }) => toolResults ?? []);
  if (found.length === 0) return null;
  const whole = { ...found[0], ...(results.length > 0 && { toolResults: results.find(reachesModel) ?? results[0] }) };
  return shared(JSON.stringify(whole), () => whole);
}
