// A service exports its spans in batches: those of several runs together, and mostly after it has answered.
import { setTimeout as sleep } from 'node:timers/promises';
import type { SpanReceiver } from '../../tracing/framework-spans/intake.js';
import type { SpanIds } from '../../tracing/traceparent.js';

/** OpenTelemetry's SDKs send a batch every five seconds. */
const LONGEST_WAIT_MS = 7000;

export interface LateSpans extends SpanReceiver {
  /**
   * Leads the spans of this trace to `receiver`. The function that it returns waits for the child of `spanId`, which is
   * the last to end, and then stops.
   */
  expect(ids: SpanIds, receiver: SpanReceiver): (signal: AbortSignal) => Promise<void>;
}

export function createLateSpans(): LateSpans {
  const runs = new Set<SpanIds & { receiver: SpanReceiver; onLast(): void }>();
  /** A service that sends none is waited for only once. */
  let sendsSpans: boolean | undefined;

  return {
    take(spans) {
      for (const { traceId, spanId, receiver, onLast } of runs) {
        const its = spans.filter((span) => span.traceId === traceId);
        if (its.length > 0) sendsSpans = true;
        receiver.take(its);
        if (its.some(({ parentSpanId }) => parentSpanId === spanId)) onLast();
      }
    },
    lose(reason) {
      for (const { receiver } of runs) receiver.lose(reason);
    },
    expect(ids, receiver) {
      const whole = new AbortController();
      const run = { ...ids, receiver, onLast: () => whole.abort() };
      runs.add(run);
      return async (signal) => {
        const waiting = { signal: AbortSignal.any([signal, whole.signal]) };
        if (sendsSpans !== false) await sleep(LONGEST_WAIT_MS, undefined, waiting).catch(() => {});
        if (!whole.signal.aborted) receiver.lose("The service's span for the request did not arrive");
        sendsSpans ??= false;
        runs.delete(run);
      };
    },
  };
}
