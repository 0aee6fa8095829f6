import { messageOf } from '../errors.js';
import { type Endpoint, exchange } from './http.js';
import type { Answer, Model } from './model.js';
import { classify, errorIn } from './rejection.js';
import { readCompletion } from './reply.js';

async function ask(endpoint: Endpoint, payload: unknown, signal: AbortSignal): Promise<Answer> {
  try {
    const { status, headers, text, body } = await exchange(
      endpoint,
      `${endpoint.baseUrl}/chat/completions`,
      payload,
      signal,
    );
    const error = errorIn(body);
    if (error || status >= 300) return classify(status, headers, error ?? body ?? text);
    return body === undefined ? classify(status, headers, `The body is not JSON: ${text}`) : readCompletion(body);
  } catch (error) {
    signal.throwIfAborted();
    const message = `No answer from ${new URL(endpoint.baseUrl).origin}: ${messageOf(error)}`;
    return { failure: 'provider-error', message, passing: {} };
  }
}

/** Never streams: a reply arrives whole or not at all, so a retry can't repeat half of one. */
export function openAiCompatible(provider: string, name: string, endpoint: Endpoint): Model {
  let takesTemperature = true;
  const complete: Model['complete'] = async (request, context) => {
    const { messages, tools, ...parameters } = request;
    if (!takesTemperature) delete parameters.temperature;
    const answer = await ask(endpoint, { ...parameters, model: name, messages, tools }, context.signal);
    // Reasoning models refuse any temperature but their own.
    if ('failure' in answer && 'temperature' in parameters && /^HTTP 400: .*temperature/i.test(answer.message)) {
      takesTemperature = false;
      return complete(request, context);
    }
    return { ...answer, parameters };
  };
  return { provider, name, complete };
}
