// A provider's routes beside chat. The agent's request passes through, with the name of the model that it asks for.

import { FormData } from 'undici';
import { sha256Of } from '../../carriers/medium.js';
import type { Rejection } from '../../wire/answer.js';
import type { AuxiliaryReply, AuxiliaryRequest } from '../../wire/auxiliary/contract.js';
import type { HttpResponse } from '../../wire/http.js';
import { errorAtTop } from '../../wire/provider-reply.js';
import { classify } from '../../wire/rejection.js';
import { estimateAuxiliaryTokens } from '../../wire/token-estimate.js';
import { type Endpoint, send, unanswered, withKeysBlanked } from '../http.js';
import type { Model } from '../model.js';
import { dollarsAt, givenPrice } from '../price.js';
import type { ProviderModel } from '../provider-model.js';
import type { Provider } from '../providers.js';
import { retrying } from '../retry.js';
import type { Slots } from '../slots.js';
import type { AuxiliaryAnswer } from './answer.js';

/** 2,048 vectors of 3,072 numbers, written out. */
const MOST_BYTES = 160 * 2 ** 20;
const MOST_KEPT_BYTES = 256 * 2 ** 20;

/** How vLLM, Ollama and OpenRouter say with a 400 or a 500 that they have no such model or route. */
const NO_SUCH_ROUTE =
  /(?:does not|doesn't) support (?:embedding|transcription|translation)|model\b.{0,80}\bdoes not exist/i;

const LACKING = { standIn: 'no-route' } as const;

/** Azure's dated versions have a route for each deployment. */
function urlOf({ baseUrl, query }: Endpoint, { model, onward }: AuxiliaryRequest): string {
  const deployment = `/openai/deployments/${encodeURIComponent(model)}`;
  const base = /=\d/.test(query) ? baseUrl.replace(/\/openai(?:\/deployments\/[^/]+)?$/, () => deployment) : baseUrl;
  return base + onward.path;
}

function bodyOf({ fields, file }: AuxiliaryRequest['onward']): string | FormData {
  if (!file) return JSON.stringify(fields);
  const form = new FormData();
  for (const [name, values] of Object.entries(fields)) for (const value of [values].flat()) form.append(name, value);
  form.append('file', new Blob([file.medium.bytes], { type: file.medium.mimeType }), file.name);
  return form;
}

/** Tokens that the provider doesn't report are estimated, so that the spending limits hold. A moderation is free. */
function priced(reply: AuxiliaryReply, request: AuxiliaryRequest, provider: Provider): AuxiliaryReply {
  if (request.kind === 'moderation') return reply;
  const price = givenPrice(provider, request.model ?? '');
  const { inputTokens = estimateAuxiliaryTokens(request), outputTokens = 0, cost } = reply;
  return {
    ...reply,
    inputTokens,
    cost: cost ?? (price && dollarsAt(price, inputTokens, outputTokens)),
  };
}

/** Whatever the provider's reason, the agent didn't get what it needs, so the run is an error. */
function rejectionOf({ status, headers, text, body }: HttpResponse, { kind, model }: AuxiliaryRequest): Rejection {
  const error = errorAtTop(body) || (status >= 300 ? (body ?? text) : `It is not the ${kind} that was asked for`);
  const { message, passing, fatal } = classify(status, headers, error);
  return { failure: 'provider-error', message: `${message} (${kind}, ${model})`, passing, fatal };
}

/** An agent may embed its whole corpus at every start. The provider is paid for that once a sweep. */
function withVectorsKept(ask: NonNullable<Model['askAuxiliary']>): NonNullable<Model['askAuxiliary']> {
  const kept = new Map<string, Float32Array[]>();
  let size = 0;
  return async (request, context) => {
    if (request.kind !== 'embeddings') return ask(request, context);
    const key = sha256Of(JSON.stringify(request.onward));
    const answer = kept.has(key) ? { reply: {} } : await ask(request, context);
    if (!('reply' in answer)) return answer;
    const { vectors = [] }: AuxiliaryReply = answer.reply;
    if (!kept.has(key) && size < MOST_KEPT_BYTES) {
      kept.set(key, vectors);
      size += vectors.reduce((sum, { byteLength }) => sum + byteLength, 0);
    }
    // Runs that asked at the same time get the same vectors, which the run folder then holds once.
    return { reply: { ...answer.reply, vectors: kept.get(key) ?? vectors } };
  };
}

export function auxiliaryAsker(
  { providerName, provider, endpoint, codec }: ProviderModel,
  retries: number,
  slots: Slots,
): NonNullable<Model['askAuxiliary']> {
  /** By route and model. It stays as first found, since a stand-in's vectors and a provider's don't go together. */
  const isServed = new Map<string, boolean>();
  const routeOf = ({ onward, model }: AuxiliaryRequest): string => `${onward.path} ${model}`;

  function answerIn(raw: HttpResponse, request: AuxiliaryRequest): AuxiliaryAnswer {
    const isSuccess = raw.status < 300 && !errorAtTop(raw.body);
    // Vectors hold no key, and a short one may stand in their digits by chance.
    const response = isSuccess && request.kind === 'embeddings' ? raw : withKeysBlanked(raw, endpoint);
    const reply = isSuccess && request.readReply(response);
    const isLacking = !isSuccess && ([404, 405, 501].includes(raw.status) || NO_SUCH_ROUTE.test(response.text));
    if ((reply || isLacking) && !isServed.has(routeOf(request))) isServed.set(routeOf(request), !isLacking);
    if (isServed.get(routeOf(request)) === false) return LACKING;
    return reply ? { reply: priced(reply, request, provider) } : rejectionOf(withKeysBlanked(raw, endpoint), request);
  }

  const ask = retrying<AuxiliaryRequest, AuxiliaryAnswer>(
    async (request, { signal }) => {
      try {
        const body = bodyOf(request.onward);
        return answerIn(await send(endpoint, urlOf(endpoint, request), body, signal, MOST_BYTES), request);
      } catch (error) {
        signal.throwIfAborted();
        return unanswered(endpoint, error);
      }
    },
    { name: `${providerName}, beside chat,`, retries, slots },
  );

  return withVectorsKept(async (request, context) =>
    request.onward.apis.includes(codec.api) && isServed.get(routeOf(request)) !== false
      ? ask(request, context)
      : LACKING,
  );
}
