import { isDocument } from '../../carriers/medium.js';
import type { AgentSide, Codec } from '../codec.js';
import { jsonReply } from '../http.js';
import { isKind } from '../media-parts.js';
import { NEUTRAL_MODEL } from '../neutral-model.js';
import { estimateTokens } from '../token-estimate.js';
import { geminiParameters } from './parameters.js';
import { API } from './parts.js';
import { readResponse } from './read-reply.js';
import { MODEL_ROUTE, MODELS_PATH, readRequest } from './read-request.js';
import { camelFieldsOf } from './spelling.js';
import { writeRequest } from './write-request.js';

const STATUS_NAMES: Record<number, string> = {
  400: 'INVALID_ARGUMENT',
  401: 'UNAUTHENTICATED',
  404: 'NOT_FOUND',
  413: 'INVALID_ARGUMENT',
};

const COUNT_ROUTE = new RegExp(`${MODELS_PATH}/.+:countTokens$`);
const LIST_ROUTE = new RegExp(`${MODELS_PATH}(?:/([^:]+))?$`);

const answerSideRoute: AgentSide['answerSideRoute'] = (request, memory) => {
  const { method, path, body } = request;
  if (method === 'POST' && COUNT_ROUTE.test(path)) {
    const read = readRequest({ ...request, body: camelFieldsOf(body).generateContentRequest ?? body }, memory);
    return 'fault' in read ? read : jsonReply(200, { totalTokens: estimateTokens(read) });
  }
  const [isRoute, name] = LIST_ROUTE.exec(path) ?? [];
  if (!isRoute || method !== 'GET') return undefined;
  const model = {
    name: `models/${name ?? NEUTRAL_MODEL}`,
    supportedGenerationMethods: ['generateContent', 'countTokens'],
  };
  return jsonReply(200, name ? model : { models: [model] });
};

/** Google's generateContent. */
export const geminiCodec: Codec = {
  api: API,
  parameters: geminiParameters,
  limits: {
    takesMedium: (medium, place) => !isDocument(medium) && (place === 'message' || !isKind('audio', medium)),
    takesLateSystemText: false,
    marksFailedResults: true,
    takesStrictTools: false,
    takesBrokenArguments: false,
    exclusiveFields: /^\.parts\.(?:media_?resolution|video_?metadata)$/i,
  },

  modelRoute: MODEL_ROUTE,
  isFromItsClient: ({ path, headers, query }) =>
    'x-goog-api-key' in headers || query.has('key') || /^\/v1(?:alpha|beta)\/|:countTokens$/.test(path),
  readRequest,
  answerSideRoute,
  writeError: (code, _, message) =>
    jsonReply(code, { error: { code, message, status: STATUS_NAMES[code] ?? 'INTERNAL' } }),

  // With PROVIDER:* the name is the agent's, and must not lead the key to another route.
  pathFor: (model) => `/models/${encodeURIComponent(model.replace(/^models\//, ''))}:generateContent`,
  headersFor: (key): Record<string, string> => (key ? { 'x-goog-api-key': key } : {}),
  writeRequest,
  readResponse,
};
