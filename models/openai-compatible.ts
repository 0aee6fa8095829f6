import { messageOf } from '../errors.js';
import { type Endpoint, exchange } from './http.js';
import type { Answer, Model } from './model.js';
import type { Provider } from './providers.js';
import { classify, errorIn } from './rejection.js';
import { readCompletion } from './reply.js';
import { partsOf } from './request.js';

async function ask(provider: Provider, endpoint: Endpoint, payload: unknown, signal: AbortSignal): Promise<Answer> {
  try {
    const { status, headers, text, body } = await exchange(
      endpoint,
      `${endpoint.baseUrl}/chat/completions`,
      payload,
      signal,
    );
    const error = errorIn(body);
    if (error || status >= 300)
      return classify(status, headers, error ?? body ?? text, provider.finalWithoutRetryAfter);
    return body === undefined ? classify(status, headers, `The body is not JSON: ${text}`) : readCompletion(body);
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
    if ('failure' in answer && 'temperature' in parameters && /^HTTP 400: .*temperature/i.test(answer.message)) {
      takesTemperature = false;
      return complete(request, context);
    }
    return { ...priced(answer, provider), parameters };
  };
  return { provider: providerName, name, complete };
}
