// With --framework-spans: gathers the spans of a run's agents, and puts them into its trace once the run is over.
import type { SpanChannel } from '../frameworks/protocol.js';
import type { Gateway } from '../gateway/server.js';
import { createIntake } from '../tracing/framework-spans/intake.js';
import { withFrameworkSpans } from '../tracing/framework-spans/nesting.js';
import type { Span } from '../tracing/otlp.js';
import type { OpenSpan } from '../tracing/recorder.js';
import { traceparentOf } from '../tracing/traceparent.js';

export interface FrameworkSpans {
  /** `token` is the agent's key to the gateway. */
  channelFor(agent: OpenSpan, token: string): SpanChannel;
  /** Waits for late spans, which is none of the run's time. */
  addTo(spans: readonly Span[]): Promise<Span[]>;
}

export function gatherFrameworkSpans(gateway: Gateway, signal: AbortSignal): FrameworkSpans {
  const intake = createIntake();
  const closers: ((signal: AbortSignal) => Promise<void> | void)[] = [];
  return {
    channelFor({ ids }, token) {
      const receiver = intake.forAgent(ids.spanId, [token]);
      const endpoint = gateway.openForSpans(receiver);
      closers.push(endpoint.close);
      return {
        traceparent: traceparentOf(ids),
        otlpUrl: endpoint.url,
        receiver,
        afterRun: (wait) => closers.push(wait),
      };
    },
    async addTo(spans) {
      await Promise.all(closers.map((close) => close(signal)));
      return withFrameworkSpans(spans, intake);
    },
  };
}
