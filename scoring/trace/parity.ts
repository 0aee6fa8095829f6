import { z } from 'zod';
import { memo } from '../../base/memo.js';
import { ATTR } from '../../tracing/attributes.js';
import { inroadSpansOf } from '../../tracing/inroad-spans.js';
import { jsonAttribute, type Span } from '../../tracing/otlp.js';
import { type Alteration, ASPECTS, CHANGES, LOOP_ASPECTS, type Parity, reachesModel } from '../../tracing/parity.js';
import { TRANSLATION_CHANGES, translationSchema } from '../../tracing/translation.js';
import { API_NAMES, APIS } from '../../wire/apis.js';

const paritySchema = z.partialRecord(
  z.enum(ASPECTS),
  z.object({ change: z.enum(CHANGES), diff: z.string().optional() }),
);

/** Most of a framework's runs have the same, and a report holds every run's. */
const shared = memo<Parity>(256);

/** Over all of a run's requests. `undefined` where nothing was translated. */
function translationIn(spans: readonly Span[]): Alteration | undefined {
  const pairs = spans.flatMap(({ attributes }) => {
    const [from, to] = [ATTR.agentApi, ATTR.providerApi].map((key) => APIS.find((api) => api === attributes[key]));
    return from && to && from !== to ? `${API_NAMES[from]} to ${API_NAMES[to]}` : [];
  });
  const notes = spans.flatMap((span) => jsonAttribute(span, ATTR.translation, translationSchema) ?? []);
  if (pairs.length + notes.length === 0) return undefined;
  const gravest = TRANSLATION_CHANGES.find((kind) => notes.some(({ change }) => change === kind));
  const lines = new Set([...pairs, ...notes.map(({ change, what }) => `${change}: ${what}`)]);
  return { change: gravest ?? 'normalized', diff: [...lines].join('\n') };
}

/** The first request's findings, with the first tool result that was changed. */
export function parityIn(spans: readonly Span[]): Parity | null {
  const inroadSpans = inroadSpansOf(spans);
  const found = inroadSpans.flatMap(
    (span) => (ATTR.parity in span.attributes && jsonAttribute(span, ATTR.parity, paritySchema)) || [],
  );
  const ofResults = LOOP_ASPECTS.flatMap((aspect) => {
    const findings = found.flatMap((parity) => parity[aspect] ?? []);
    return findings.length > 0 ? [[aspect, findings.find(reachesModel) ?? findings[0]]] : [];
  });
  if (found.length === 0) return null;
  const translation = translationIn(inroadSpans);
  const whole: Parity = {
    ...found[0],
    ...Object.fromEntries(ofResults),
    ...(translation && { translation }),
  };
  return shared(JSON.stringify(whole), () => whole);
}
