// In a worker, with --framework-spans: the process's tracer provider. It exports nothing, and hands each run its spans.
import { AsyncLocalStorage } from 'node:async_hooks';
import { context, ROOT_CONTEXT, SpanStatusCode, TraceFlags, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { JsonTraceSerializer } from '@opentelemetry/otlp-transformer';
import { AlwaysOnSampler, type Span, TracerProvider } from '@opentelemetry/sdk-trace';
import { idsIn, traceparentOf } from '../tracing/traceparent.js';

/** These spare the channel a medium in every span. inroad cuts both further, and says so. */
const LONGEST_VALUE = 20_000;
const MOST_SPANS = 1000;

/** By the id of any span of a run that is under way, or of its agent: that run's spans. */
const runsBySpan = new Map<string, Span[]>();
const currentRun = new AsyncLocalStorage<Span[]>();

function onStart(span: Span): void {
  const spans = runsBySpan.get(span.parentSpanContext?.spanId ?? '') ?? currentRun.getStore();
  if (!spans || Object.isFrozen(spans) || spans.length >= MOST_SPANS) return;
  spans.push(span);
  runsBySpan.set(span.spanContext().spanId, spans);
}

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
trace.setGlobalTracerProvider(
  new TracerProvider({
    sampler: new AlwaysOnSampler(),
    spanLimits: { attributeValueLengthLimit: LONGEST_VALUE },
    spanProcessors: [{ onStart, onEnd() {}, async forceFlush() {}, async shutdown() {} }],
  }),
);

export interface TracedRun {
  /** Does `work` as a part of the agent's span. */
  within(work: () => void): void;
  /** Ends any span that is still open, and returns all of them as OTLP JSON. */
  end(): string;
}

export function traceRun(traceparent: string | undefined): TracedRun {
  const { traceId = '', spanId = '' } = idsIn(traceparent) ?? {};
  const parent = trace.setSpanContext(ROOT_CONTEXT, { traceId, spanId, traceFlags: TraceFlags.SAMPLED });
  const spans: Span[] = [];
  runsBySpan.set(spanId, spans);
  return {
    within: (work) => currentRun.run(spans, () => context.with(parent, work)),
    end() {
      runsBySpan.delete(spanId);
      for (const span of Object.freeze(spans)) {
        runsBySpan.delete(span.spanContext().spanId);
        if (!span.ended) span.setStatus({ code: SpanStatusCode.ERROR, message: 'The run ended first' }).end();
      }
      return Buffer.from(JsonTraceSerializer.serializeRequest(spans) ?? []).toString();
    },
  };
}

/** For a request to the gateway: the header that names the step under way. */
export function traceHeaders(): Record<string, string> {
  const ids = trace.getActiveSpan()?.spanContext();
  return ids ? { traceparent: traceparentOf(ids) } : {};
}
