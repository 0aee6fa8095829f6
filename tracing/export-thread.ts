import { parentPort, workerData } from 'node:worker_threads';
import { DiagLogLevel, diag, ROOT_CONTEXT, SpanStatusCode, TraceFlags, trace } from '@opentelemetry/api';
import { envDetector, type Resource, resourceFromAttributes } from '@opentelemetry/resources';
import { NodeSDK } from '@opentelemetry/sdk-node';
import { AlwaysOnSampler, type ReadableSpan, type SpanExporter } from '@opentelemetry/sdk-trace';
import { messageOf } from '../base/errors.js';
import { parseJson } from '../base/json.js';
import { VERSION } from '../base/version.js';
import type { Collector } from './export.js';
import { NO_LIMITS, type Span, toHrTime } from './otlp.js';
import { rejectionIn } from './partial-success.js';
import { serviceOf } from './parts.js';

async function exporterFor({ url, protocol, route: { proxy } }: Omit<Collector, 'env'>): Promise<SpanExporter> {
  if (proxy && protocol !== 'grpc')
    return (await import('./proxied-exporter.js')).proxiedExporter(url, protocol, proxy);
  const { OTLPTraceExporter } = await {
    'http/protobuf': () => import('@opentelemetry/exporter-trace-otlp-proto'),
    'http/json': () => import('@opentelemetry/exporter-trace-otlp-http'),
    grpc: () => import('@opentelemetry/exporter-trace-otlp-grpc'),
  }[protocol]();
  return new OTLPTraceExporter({ url });
}

const exporter = await exporterFor(workerData);

let current: Span;
const ended: ReadableSpan[] = [];
/** An exporter groups spans by their resource's identity. */
const resources = new Map<string, Resource>();

function inItsService(span: ReadableSpan): ReadableSpan {
  const name = serviceOf(current, String(span.resource.attributes['service.name']));
  const resource = resources.get(name) ?? span.resource.merge(resourceFromAttributes({ 'service.name': name }));
  resources.set(name, resource);
  return Object.create(span, { resource: { value: resource } });
}

new NodeSDK({
  resource: resourceFromAttributes({ 'service.name': 'inroad', 'service.version': VERSION }),
  // The default detectors would add the host, the user and the command line.
  resourceDetectors: [envDetector],
  sampler: new AlwaysOnSampler(),
  spanLimits: NO_LIMITS,
  // Spans keep their recorded ids, so evidence in results.jsonl can be found in the collector.
  idGenerator: { generateTraceId: () => current.traceId, generateSpanId: () => current.spanId },
  // The SDK's batching drops spans under a burst and hides failures.
  spanProcessors: [
    { onStart() {}, onEnd: (span) => ended.push(inItsService(span)), async forceFlush() {}, async shutdown() {} },
  ],
  // Left unset, these two would connect to localhost:4318.
  metricReaders: [],
  logRecordProcessors: [],
}).start();
const tracer = trace.getTracer('inroad', VERSION);

function emit(span: Span): void {
  current = span;
  const { traceId, parentSpanId: spanId } = span;
  const parent = spanId && trace.setSpanContext(ROOT_CONTEXT, { traceId, spanId, traceFlags: TraceFlags.SAMPLED });
  // The API numbers span kinds from 0, and OTLP from 1.
  const options = { kind: span.kind - 1, startTime: toHrTime(span.start), attributes: span.attributes };
  const live = tracer.startSpan(span.name, options, parent || ROOT_CONTEXT);
  for (const event of span.events) live.addEvent(event.name, event.attributes, toHrTime(event.time));
  if (span.error !== undefined) live.setStatus({ code: SpanStatusCode.ERROR, message: span.error });
  live.end(toHrTime(span.end));
}

// OpenTelemetry's exporters take a partial success for a whole one, and only log it. One batch is under way at a time.
let rejection: string | undefined;
function noteRejection(message: string, details: unknown): void {
  if (message.includes('Partial Success')) rejection = rejectionIn(parseJson(String(details)));
}
diag.setLogger({ warn: noteRejection, error() {}, info() {}, debug() {}, verbose() {} }, DiagLogLevel.WARN);

parentPort?.on('message', (spans: Span[]) => {
  rejection = undefined;
  spans.forEach(emit);
  exporter.export(ended.splice(0), ({ code, error }) => {
    parentPort?.postMessage(code === 0 ? rejection : messageOf(error ?? 'no reason given'));
  });
});
