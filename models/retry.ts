import { setTimeout as sleep } from 'node:timers/promises';
import type { Model } from './model.js';

const FIRST_WAIT_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;

/** Retries the one request, below the framework, so that no tool call is replayed or hidden. */
export function withRetries(model: Model, retries: number): Model {
  return {
    ...model,
    async complete(request, context) {
      for (let attempt = 0; ; attempt++) {
        const answer = await model.complete(request, context);
        if ('reply' in answer || !answer.passing || attempt >= retries) return answer;
        context.onRetry(answer.message);
        const backoff = Math.min(FIRST_WAIT_MS * 2 ** attempt, LONGEST_BACKOFF_MS) * (1 - Math.random() / 4);
        await sleep(answer.passing.afterMs ?? backoff, undefined, { signal: context.signal });
      }
    },
  };
}
