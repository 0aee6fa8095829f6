// Where an agent sends its own spans. Nothing that happens here bears on a run's verdict.
import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { SpanReceiver } from '../tracing/framework-spans/intake.js';

const OTLP_PATH = /^\/otlp\/([\w-]+)\/v1\/(?:traces|metrics|logs)$/;

export interface SpanEndpoint {
  /** For `OTEL_EXPORTER_OTLP_ENDPOINT`. It holds a token that opens nothing else. */
  url: string;
  close(): void;
}

export interface SpanRoute {
  open(origin: string, receiver: SpanReceiver): SpanEndpoint;
  /** Answers the request if it is for an open endpoint, and says whether it was. */
  answer(request: IncomingMessage, response: ServerResponse): boolean;
}

export function createSpanRoute(): SpanRoute {
  const receivers = new Map<string, SpanReceiver>();
  return {
    open(origin, receiver) {
      const token = randomBytes(24).toString('base64url');
      receivers.set(token, receiver);
      return { url: `${origin}/otlp/${token}`, close: () => receivers.delete(token) };
    },
    answer(request, response) {
      const receiver = receivers.get(OTLP_PATH.exec(request.url ?? '')?.[1] ?? '');
      if (!receiver) return false;
      void import('../tracing/framework-spans/otlp-request.js').then(({ answerOtlp }) =>
        answerOtlp(request, response, receiver),
      );
      return true;
    },
  };
}
