// In Responses, llama-server and Ollama call every reply completed. One that was cut off would pass for the whole
// answer, so inroad must know each limit that can end a reply, and compare it with the token counts.
import type { Answer, Reply } from '../wire/answer.js';
import { isNormalFinish } from '../wire/finish-reason.js';
import { estimateTextTokens } from '../wire/token-estimate.js';
import type { Capabilities } from './capabilities.js';
import type { Model } from './model.js';

/** The limit on a reply where the config sets none. The server's default would apply otherwise, and it isn't told. */
export const KNOWN_TOKEN_LIMIT = 2048;

function pastTheContext(answer: Answer & { reply: Reply }): Answer {
  return { ...answer, reply: { ...answer.reply, finishReason: 'model_context_window_exceeded' } };
}

/** A reply that has filled the context was cut off. The codec does the same for the request's own limit. */
export function withFullContextShown(model: Model, stated: (signal: AbortSignal) => Promise<Capabilities>): Model {
  let capabilities: Capabilities | undefined;
  return {
    ...model,
    async complete(request, context) {
      // A server that was down has said nothing, and is asked again.
      if (Object.keys(capabilities ?? {}).length === 0) capabilities = await stated(context.signal);
      const contextSize = capabilities?.contextSize;
      const answer = await model.complete(request, context);
      if (!contextSize || !('reply' in answer) || !isNormalFinish(answer.reply.finishReason)) return answer;
      const { inputTokens = 0, outputTokens = 0 } = answer.reply;
      const isFull = inputTokens + outputTokens >= contextSize - 1;
      return isFull ? pastTheContext(answer) : answer;
    },
  };
}

/** No default context of Ollama's has been smaller. */
const LEAST_CONTEXT = 2048;

/** Ollama drops messages until a request fits, in any API, and counts only the tokens that are left. */
export function withDroppedMessagesShown(
  model: Model,
  contextSize: (signal: AbortSignal) => Promise<number | undefined>,
): Model {
  return {
    ...model,
    async complete(request, context) {
      const answer = await model.complete(request, context);
      if (!('reply' in answer) || !isNormalFinish(answer.reply.finishReason)) return answer;
      const { inputTokens = 0, outputTokens = 0 } = answer.reply;
      const needed = Math.max(inputTokens, estimateTextTokens(request)) + outputTokens + 1;
      const size = needed < LEAST_CONTEXT ? undefined : await contextSize(context.signal);
      return size !== undefined && needed >= size ? pastTheContext(answer) : answer;
    },
  };
}
