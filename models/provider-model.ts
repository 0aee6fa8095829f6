import { messageOf } from '../base/errors.js';
import { modalityOf } from '../carriers/medium.js';
import type { Answer } from '../wire/answer.js';
import type { ProviderSide } from '../wire/codec.js';
import { mediaOf } from '../wire/message.js';
import type { ModelRequest } from '../wire/request.js';
import { outputInFailure } from '../wire/stray-output.js';
import { type Endpoint, exchange } from './http.js';
import type { Model } from './model.js';
import type { Provider } from './providers.js';

export interface ProviderModel {
  providerName: string;
  name: string;
  provider: Provider;
  endpoint: Endpoint;
  codec: ProviderSide;
}

async function ask(
  { codec, provider, endpoint, name }: ProviderModel,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<Answer> {
  try {
    const response = await exchange(endpoint, endpoint.baseUrl + codec.path, codec.writeRequest(request, name), signal);
    const answer = codec.readResponse(response, provider.finalWithoutRetryAfter);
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
export function providerModel(target: ProviderModel): Model {
  const { providerName, name, provider } = target;
  let takesTemperature = true;
  const complete: Model['complete'] = async (request, context) => {
    if (provider.stripsAudio && request.messages.flatMap(mediaOf).some((medium) => modalityOf(medium) === 'audio')) {
      return {
        failure: 'unsupported-media',
        message: `${providerName} strips audio without a word, so it was not asked`,
      };
    }
    const wanted = { ...request.parameters, ...provider.parameters, ...(!takesTemperature && { temperature: null }) };
    const parameters = Object.fromEntries(Object.entries(wanted).filter(([, value]) => value !== null));
    const answer = await ask(target, { ...request, parameters }, context.signal);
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
