import type { Answer } from '../wire/answer.js';
import type { ModelRequest } from '../wire/request.js';

export interface RequestContext {
  signal: AbortSignal;
  onRetry(reason: string): void;
  /** Keeps a wait from counting toward the time limit. */
  waiting<T>(wait: Promise<T>): Promise<T>;
}

export interface Model {
  provider: string;
  name: string;
  /** Rejects only when the signal aborts. A provider's fault is an answer. */
  complete(request: ModelRequest, context: RequestContext): Promise<Answer>;
}
