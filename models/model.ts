import type { ChatRequest } from './request.js';

export interface RequestedCall {
  id: string;
  name: string;
  /** As the model wrote them: not always JSON. */
  arguments: string;
}

export interface Reply {
  text: string | null;
  calls: RequestedCall[];
  finishReason: string;
  reasoning?: string;
  refusal?: string;
  id?: string;
  /** The version that answered. */
  model?: string;
  inputTokens?: number;
  outputTokens?: number;
}

/** Why a request got no reply. */
export interface Rejection {
  failure: 'provider-error' | 'unsupported-media' | 'unsupported-tools' | 'content-filter';
  message: string;
  /** Set where asking again may help. */
  passing?: { afterMs?: number };
}

export type Answer = ({ reply: Reply } | Rejection) & {
  /** The request's settings as they went to the provider. */
  parameters?: Record<string, unknown>;
};

export interface RequestContext {
  signal: AbortSignal;
  onRetry(reason: string): void;
}

export interface Model {
  provider: string;
  name: string;
  /** Rejects only when the signal aborts. A provider's fault is an answer. */
  complete(request: ChatRequest, context: RequestContext): Promise<Answer>;
}
