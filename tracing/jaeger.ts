import type { Attributes } from '@opentelemetry/api';
import type { Span } from './otlp.js';
import { serviceOf } from './parts.js';

interface Tag {
  key: string;
  type: 'string' | 'bool' | 'int64' | 'float64';
  value: string | boolean | number;
}

function tagsOf(attributes: Attributes): Tag[] {
  return Object.entries(attributes).flatMap(([key, value]): Tag[] => {
    if (typeof value === 'boolean') return [{ key, type: 'bool', value }];
    if (typeof value === 'number') return [{ key, type: Number.isInteger(value) ? 'int64' : 'float64', value }];
    return value === undefined
      ? []
      : [{ key, type: 'string', value: Array.isArray(value) ? JSON.stringify(value) : value }];
  });
}

const KINDS = ['internal', 'server', 'client', 'producer', 'consumer'];

const micro = (nanoseconds: bigint): number => Number(nanoseconds / 1000n);

/** One trace in Jaeger's own JSON, which the UI of every version takes as an upload. */
export function jaegerTrace(spans: readonly Span[]): unknown {
  const services = spans.map((span) => serviceOf(span));
  return {
    traceID: spans[0]?.traceId,
    processes: Object.fromEntries(services.map((serviceName) => [serviceName, { serviceName, tags: [] }])),
    spans: spans.map(
      ({ traceId: traceID, spanId, parentSpanId, name, kind, start, end, attributes, events, error }, i) => ({
        traceID,
        spanID: spanId,
        processID: services[i],
        operationName: name,
        references: parentSpanId ? [{ refType: 'CHILD_OF', traceID, spanID: parentSpanId }] : [],
        startTime: micro(start),
        duration: micro(end - start),
        tags: tagsOf({
          ...attributes,
          'span.kind': KINDS[kind - 1],
          ...(error !== undefined && { error: true, 'otel.status_description': error }),
        }),
        logs: events.map((event) => ({
          timestamp: micro(event.time),
          fields: tagsOf({ event: event.name, ...event.attributes }),
        })),
      }),
    ),
  };
}
