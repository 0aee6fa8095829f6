import { setFieldsOf, without } from '../base/fields.js';
import type { Answer } from '../wire/answer.js';
import type { Codec } from '../wire/codec.js';
import type { Parameters } from '../wire/parameters.js';
import { hasAudio, type ModelRequest } from '../wire/request.js';
import { type Translated, translate } from '../wire/translation.js';
import { concede } from './concessions.js';
import { type Endpoint, exchange, unanswered } from './http.js';
import { withLastingCause } from './lasting-errors.js';
import type { Model } from './model.js';
import { dollarsAt, givenPrice } from './price.js';
import type { Provider } from './providers.js';

export interface ProviderModel {
  providerName: string;
  name: string;
  /** Its `parameters` are in the form that the codec takes. */
  provider: Provider;
  endpoint: Endpoint;
  codec: Codec;
  /** Leave the temperature to the provider, where inroad would ask for 0. */
  keepsTemperature: boolean;
}

async function ask(
  { codec, provider, endpoint, name }: ProviderModel,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<Answer> {
  try {
    const url = endpoint.baseUrl + codec.pathFor(name);
    const headers = { ...endpoint.headers, ...request.headers };
    const response = await exchange({ ...endpoint, headers }, url, codec.writeRequest(request, name), signal);
    const capsAt429 = provider.finalWithoutRetryAfter && provider.native?.at.test(endpoint.baseUrl);
    return codec.readResponse(response, { request, capsAt429 });
  } catch (error) {
    signal.throwIfAborted();
    return unanswered(endpoint, error);
  }
}

function priced(answer: Answer, { provider, name }: ProviderModel): Answer {
  const price = givenPrice(provider, name);
  if (!price || !('reply' in answer) || answer.reply.inputTokens === undefined) return answer;
  const { inputTokens, outputTokens = 0, cost } = answer.reply;
  return { reply: { ...answer.reply, cost: cost ?? dollarsAt(price, inputTokens, outputTokens) } };
}

/** Servers that copy Messages read one header or the other, so both are sent. Claude on AWS refuses that. */
function hasKeyTwice({ headers }: Endpoint): boolean {
  return headers.authorization === `Bearer ${headers['x-api-key']}`;
}

/** Never streams: a reply arrives whole or not at all, so a retry can't repeat half of one. */
export function providerModel(target: ProviderModel): Model {
  const { providerName, name, provider, codec, keepsTemperature } = target;
  const cold = setFieldsOf(codec.parameters.write({ temperature: 0 }));
  let takesTemperature = true;
  let { endpoint } = target;

  function parametersFor({ parameters, isNormalized }: ModelRequest): Parameters {
    const defaults = { ...codec.parameters.required, ...(isNormalized && !keepsTemperature && cold) };
    const wanted = setFieldsOf({ ...defaults, ...parameters, ...provider.parameters });
    return takesTemperature ? wanted : without(wanted, Object.keys(cold));
  }

  async function send({ request, notes }: Translated, signal: AbortSignal): Promise<Answer> {
    const parameters = parametersFor(request);
    const asked = { ...target, endpoint };
    const answer = await ask(asked, { ...request, parameters }, signal);
    if ('failure' in answer && !answer.unread && answer.failure === 'provider-error') {
      // Reasoning models refuse any temperature but their own.
      if (/^HTTP 400: .*temperature/i.test(answer.message) && Object.keys(cold).some((key) => key in parameters)) {
        takesTemperature = false;
        return send({ request, notes }, signal);
      }
      if (/^HTTP 401/.test(answer.message) && hasKeyTwice(asked.endpoint)) {
        const { authorization: _, ...headers } = asked.endpoint.headers;
        endpoint = { ...endpoint, headers };
        return send({ request, notes }, signal);
      }
      const conceded = await concede(request, answer, codec);
      if (conceded) return send({ request: conceded.request, notes: [...notes, conceded.note] }, signal);
    }
    const settled = 'failure' in answer ? withLastingCause(answer, target) : priced(answer, target);
    return { ...settled, parameters, translation: notes };
  }

  const complete: Model['complete'] = async (request, { signal }) => {
    const { api } = codec;
    if (provider.stripsAudio && api === 'chat' && hasAudio(request)) {
      const message = `${providerName} strips audio without a word, so it was not asked`;
      return { failure: 'unsupported-media', message, api };
    }
    const translated = translate(request, codec);
    return { ...('failure' in translated ? translated : await send(translated, signal)), api };
  };
  return { provider: providerName, name, complete };
}
