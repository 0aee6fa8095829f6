// What is kept of a framework's span: no key, no medium, no claim to be inroad's, and not much text.
import type { Attributes, AttributeValue } from '@opentelemetry/api';
import { namesSecret, PROVIDER_KEY, REDACTED, withoutSecrets } from '../../base/secrets.js';
import { ATTR } from '../attributes.js';
import type { Span } from '../otlp.js';

const LONGEST_NAME = 120;
const LONGEST_VALUE = 1000;
const MOST_EVENTS = 4;
/** Of all the attributes of one span, or of one event. */
const MOST_CHARACTERS = 3000;

/** Usage and cost stand on inroad's own spans, and a collector would add them up twice. */
const LEFT_OUT = /^(?:inroad\.|gen_ai\.(?:aggregated_)?usage\.|llm\.(?:token_count|cost)\.|ai\.usage\.)/;

/** An agent may hold keys that inroad doesn't know. These are the usual forms of one. */
const KEY_FORMS = [
  /(?<=\b(?:Bearer|Basic) )[\w.~+/=-]{8,}/g,
  PROVIDER_KEY,
  /(?<=(?:key|token|secret|password)\\*["']?\s?[:=]\s?\\*["']?)[^\s"'\\&,}]{8,}/gi,
  /(?<=:\/\/)[^\s/@:]+:[^\s/@]+(?=@)/g,
];

function cleanText(text: string, secrets: readonly string[], longest: number): string {
  const withoutMedia = withoutSecrets(text, secrets).replace(/[A-Za-z\d+/_-]{400,}={0,2}/g, '[base64]');
  // A key may lie across the cut, so it is looked for beyond it.
  const clean = KEY_FORMS.reduce((rest, form) => rest.replace(form, REDACTED), withoutMedia.slice(0, 3 * longest));
  return clean.length > longest ? `${clean.slice(0, longest).toWellFormed()}…` : clean;
}

export const sizeOf = (value: unknown): number => JSON.stringify(value).length;

/** Short values say most about a step, so they are the first to be kept. */
function cleanAttributes(attributes: Attributes, secrets: readonly string[]): Attributes {
  const pairs = Object.entries(attributes).flatMap(([name, value]): [string, AttributeValue][] => {
    if (value === undefined || LEFT_OUT.test(name)) return [];
    const key = cleanText(name, secrets, LONGEST_NAME);
    if (typeof value === 'number' || typeof value === 'boolean') return [[key, value]];
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return [[key, namesSecret(name) ? REDACTED : cleanText(text, secrets, LONGEST_VALUE)]];
  });
  let room = MOST_CHARACTERS;
  const fits = (pair: unknown): boolean => {
    room -= sizeOf(pair);
    return room >= 0;
  };
  const rank = (pair: [string, AttributeValue]): number => (/^(?:in|out)put\.value$/.test(pair[0]) ? 0 : sizeOf(pair));
  return Object.fromEntries(pairs.sort((a, b) => rank(a) - rank(b)).filter(fits));
}

export function cleanSpan({ name, attributes, events, error, ...place }: Span, secrets: readonly string[]): Span {
  return {
    ...place,
    name: cleanText(name, secrets, LONGEST_NAME),
    attributes: { ...cleanAttributes(attributes, secrets), [ATTR.frameworkSpan]: true },
    events: events.slice(-MOST_EVENTS).map((event) => ({
      name: cleanText(event.name, secrets, LONGEST_NAME),
      time: event.time,
      attributes: cleanAttributes(event.attributes, secrets),
    })),
    error: error && cleanText(error, secrets, LONGEST_NAME * 2),
  };
}
