import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer, Rejection } from '../wire/answer.js';
import type { ModelRequest } from '../wire/request.js';
import type { Model, RequestContext } from './model.js';
import type { Slots } from './slots.js';

const FIRST_WAIT_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
/** Asked to wait longer than this, the request fails, and `--resume` can take it up later. */
const LONGEST_RETRY_AFTER_MS = 300_000;

/**
 * Retries the one request, below the framework, so that no tool call is replayed or hidden.
 * After a fatal fault, such as a bad key, the model sends nothing more.
 */
export function withRetries(model: Model, retries: number, slots: Slots): Model {
  let stopped: Rejection | undefined;

  async function attempt(request: ModelRequest, context: RequestContext): Promise<Answer> {
    const release = await context.waiting(slots.take(context.signal));
    let throttled = false;
    try {
      const answer = stopped ?? (await model.complete(request, context));
      if ('reply' in answer) return answer;
      throttled = answer.passing?.throttled ?? false;
      if (answer.fatal)
        stopped ??= {
          ...answer,
          unread: undefined,
          message: `${model.provider}:${model.name} was stopped. ${answer.message}`,
        };
      return answer.fatal && stopped ? { ...stopped, unread: answer.unread } : answer;
    } finally {
      release(throttled);
    }
  }

  return {
    ...model,
    async complete(request, context) {
      for (let tries = 0; ; tries++) {
        const answer = await attempt(request, context);
        if ('reply' in answer || !answer.passing || tries >= retries) return answer;
        const backoff = Math.min(FIRST_WAIT_MS * 2 ** tries, LONGEST_BACKOFF_MS) * (1 - Math.random() / 4);
        const wait = answer.passing.afterMs ?? backoff;
        if (wait > LONGEST_RETRY_AFTER_MS) return answer;
        context.onRetry(answer.message);
        await context.waiting(sleep(wait, undefined, { signal: context.signal }));
      }
    },
  };
}
