import type { Attributes, AttributeValue, HrTime } from '@opentelemetry/api';
import type { SpanLimits } from '@opentelemetry/sdk-trace';
import { z } from 'zod';
import { parseJson } from '../base/json.js';
import { type Memo, memo } from '../base/memo.js';
import { VERSION } from '../base/version.js';
import { ATTR, type Failure } from './attributes.js';

/** A finished span, as read from a run folder. Times are nanoseconds since 1970. */
export interface Span {
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  name: string;
  /** As OTLP numbers them: 1 internal, 3 client. */
  kind: number;
  start: bigint;
  end: bigint;
  attributes: Attributes;
  events: { name: string; time: bigint; attributes: Attributes }[];
  /** Set on a span that failed. */
  error?: string;
}

export function byStart(a: Span, b: Span): number {
  return Number(a.start - b.start);
}

export function withAdded(span: Span, attributes: Attributes, events: Span['events'] = []): Span {
  return { ...span, attributes: { ...span.attributes, ...attributes }, events: [...span.events, ...events] };
}

export function failureOf(span: Span): Failure | undefined {
  return span.attributes[ATTR.errorType] as Failure | undefined;
}

/** A sweep's traces repeat their cases, prompts and findings, so each text is parsed once, and its value is shared. */
const parsed = new WeakMap<z.ZodType, Memo<unknown>>();

export function jsonAttribute<T>(span: Span, key: string, schema: z.ZodType<T>): T | undefined {
  const text = span.attributes[key];
  if (text === undefined) return undefined;
  const recall = parsed.get(schema) ?? memo(64);
  parsed.set(schema, recall);
  return recall(String(text), () => schema.safeParse(parseJson(String(text))).data) as T | undefined;
}

export const NO_LIMITS: SpanLimits = {
  attributeValueLengthLimit: Infinity,
  attributeCountLimit: Infinity,
  eventCountLimit: Infinity,
  attributePerEventCountLimit: Infinity,
};

export function toHrTime(nanoseconds: bigint): HrTime {
  return [Number(nanoseconds / 1_000_000_000n), Number(nanoseconds % 1_000_000_000n)];
}

// Writers may leave out empty arrays, and write 64-bit numbers as strings or as numbers.
const list = <T extends z.ZodType>(item: T): z.ZodDefault<z.ZodArray<T>> => z.array(item).default([]);
const time = z.coerce.bigint();

/** By hand, since a trace has a hundred of these, and reading traces is most of the time of a report. */
function plain(any: unknown): AttributeValue | undefined {
  const { stringValue, boolValue, intValue, doubleValue, arrayValue } = Object(any);
  if (typeof stringValue === 'string') return stringValue;
  if (typeof boolValue === 'boolean') return boolValue;
  if (arrayValue) return [arrayValue.values ?? []].flat().map(plain) as AttributeValue;
  const number = Number(intValue ?? doubleValue);
  return Number.isNaN(number) ? undefined : number;
}

const attributes = z
  .custom<{ key: string; value?: unknown }[]>(
    (pairs) => Array.isArray(pairs) && pairs.every((pair) => typeof pair?.key === 'string'),
  )
  .default([])
  .transform((pairs) => {
    const values: Attributes = {};
    for (const { key, value } of pairs) if (key !== '__proto__') values[key] = plain(value);
    return values;
  });

const span = z
  .object({
    traceId: z.string(),
    spanId: z.string(),
    parentSpanId: z.string().optional(),
    name: z.string(),
    kind: z.number().default(1),
    startTimeUnixNano: time,
    endTimeUnixNano: time,
    attributes,
    events: list(z.object({ name: z.string(), timeUnixNano: time, attributes })),
    status: z.object({ code: z.number().optional(), message: z.string().optional() }).optional(),
  })
  .transform(
    ({ startTimeUnixNano, endTimeUnixNano, parentSpanId, events, status, ...same }): Span => ({
      parentSpanId: parentSpanId || undefined,
      ...same,
      start: startTimeUnixNano,
      end: endTimeUnixNano,
      events: events.map(({ timeUnixNano, ...event }) => ({ ...event, time: timeUnixNano })),
      error: status?.code === 2 ? (status.message ?? '') : undefined,
    }),
  );

const request = z.object({ resourceSpans: z.array(z.object({ scopeSpans: list(z.object({ spans: list(span) })) })) });

/** The spans in one line of OTLP JSON, by start time, or `undefined` if the line isn't OTLP JSON. */
export function parseSpans(line: string): Span[] | undefined {
  return request
    .safeParse(parseJson(line))
    .data?.resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans))
    .sort(byStart);
}

function typed(value: unknown): unknown {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(typed) } };
  if (typeof value === 'number') return Number.isSafeInteger(value) ? { intValue: value } : { doubleValue: value };
  return typeof value === 'boolean' ? { boolValue: value } : { stringValue: value };
}

const pairsOf = (values: Attributes): unknown[] =>
  Object.entries(values).map(([key, value]) => ({ key, value: typed(value) }));

/** The reverse of `parseSpans`. */
export function otlpLineOf(spans: readonly Span[]): string {
  const written = spans.map(({ traceId, start, end, events, error, ...same }) => ({
    traceId,
    ...same,
    startTimeUnixNano: String(start),
    endTimeUnixNano: String(end),
    attributes: pairsOf(same.attributes),
    events: events.map((event) => ({
      name: event.name,
      timeUnixNano: String(event.time),
      attributes: pairsOf(event.attributes),
    })),
    status: error === undefined ? { code: 0 } : { code: 2, message: error },
  }));
  const resource = { attributes: pairsOf({ 'service.name': 'inroad', 'service.version': VERSION }) };
  const scope = { name: 'inroad', version: VERSION };
  return JSON.stringify({ resourceSpans: [{ resource, scopeSpans: [{ scope, spans: written }] }] });
}
