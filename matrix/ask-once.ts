import { startClock } from '../cell/clock.js';
import type { Model } from '../models/model.js';
import type { Answer } from '../wire/answer.js';
import type { ModelRequest } from '../wire/request.js';

/** One request outside any run, for the preflight or a judge, under a run's time limit. */
export async function askOnce(
  model: Model,
  request: ModelRequest,
  seconds: number,
  interruption: AbortSignal,
): Promise<Answer> {
  const { signal, waiting, dispose } = startClock(seconds, interruption);
  try {
    return await model.complete(request, { signal, waiting, onRetry() {} });
  } catch (error) {
    if (!signal.aborted) throw error;
    return {
      failure: 'provider-error',
      message: signal.reason === 'timeout' ? `No answer in ${seconds} s` : 'Interrupted',
    };
  } finally {
    dispose();
  }
}
