import { messageOf } from '../base/errors.js';
import type { Answer } from '../wire/answer.js';
import { readCompletion } from '../wire/chat/read-reply.js';
import { type ChatRequest, partsOf } from '../wire/chat/request.js';
import { classify, errorIn } from '../wire/rejection.js';
import { outputInFailure } from '../wire/stray-output.js';
import { type Endpoint, exchange, type HttpResponse } from './http.js';
import type { Model } from './model.js';
import type { Provider } from './providers.js';

function answerIn({ status, headers, text, body }: HttpResponse, provider: Provider): Answer {
  const error = errorIn(body);
  if (error || status >= 300) return classify(status, headers, error ?? body ?? text, provider.finalWithoutRetryAfter);
  return body === undefined ? classify(status, headers, `The body is not JSON: ${text}`) : readCompletion(body);
}

async function ask(provider: Provider, endpoint: Endpoint, request: ChatRequest, signal: AbortSignal): Promise<Answer> {
  try {
    const response = await exchange(endpoint, `${endpoint.baseUrl}/chat/completions`, request, signal);
    const answer = answerIn(response, provider);
    const unread = 'failure' in answer && outputInFailure(response.text, request);
    return unread ? { ...answer, unread, passing: undefined } : answer;
  } catch (error) {
    signal.throwIfAborted();
    const message = `No answer from ${new URL(endpoint.baseUrl).origin}: ${messageOf(error)}`;
    return { failure: 'provider-error', message, passing: {} };
  }
}

function priced(answer: Answer, { price }: Provider): Answer {
  if (!price || !('reply' in answer) || answer.reply.inputTokens === undefined) return answer;
  const { inputTokens, outputTokens = 0, cost } = answer.reply;
  return { reply: { ...answer.reply, cost: cost ?? (inputTokens * price.input + outputTokens * price.output) / 1e6 } };
}

/** Never streams: a reply arrives whole or not at all, so a retry can't repeat half of one. */
export function openAiCompatible(providerName: string, name: string, provider: Provider, endpoint: Endpoint): Model {
  let takesTemperature = true;
  const complete: Model['complete'] = async (request, context) => {
    const { messages, tools, ...asked } = request;
    if (provider.stripsAudio && messages.flatMap(partsOf).some(({ type }) => type === 'input_audio')) {
      return {
        failure: 'unsupported-media',
        message: `${providerName} strips audio without a word, so it was not asked`,
      };
    }
    const wanted = { ...asked, ...provider.parameters, ...(!takesTemperature && { temperature: null }) };
    const parameters = Object.fromEntries(Object.entries(wanted).filter(([, value]) => value !== null));
    const answer = await ask(provider, endpoint, { ...parameters, model: name, messages, tools }, context.signal);
    // Reasoning models refuse any temperature but their own.
    const isRefused = 'failure' in answer && !answer.unread && /^HTTP 400: .*temperature/i.test(answer.message);
    if (isRefused && 'temperature' in parameters) {
      takesTemperature = false;
      return complete(request, context);
    }
    return { ...priced(answer, provider), parameters };
  };
  return { provider: providerName, name, complete };
}
