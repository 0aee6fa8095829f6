import { MIME } from '../../carriers/medium.js';
import type { AgentSide, Codec } from '../codec.js';
import { jsonReply } from '../http.js';
import { NEUTRAL_MODEL } from '../neutral-model.js';
import { estimateTokens } from '../token-estimate.js';
import { API } from './blocks.js';
import { messagesParameters } from './parameters.js';
import { readResponse } from './read-reply.js';
import { readCountRequest, readRequest } from './read-request.js';
import { writeRequest } from './write-request.js';

const VERSION = '2023-06-01';
const MEDIA_TYPES = ['image/jpeg', 'image/png', 'image/gif', 'image/webp', MIME.pdf];

const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  404: 'not_found_error',
  413: 'request_too_large',
};

// The official SDK adds /v1 to the base URL, and the AI SDK doesn't. They read one variable, so both paths are served.
const answerSideRoute: AgentSide['answerSideRoute'] = (request, memory) => {
  const route = `${request.method} ${request.path.replace(/^\/v1(?=\/)/, '')}`;
  if (route === 'POST /messages/count_tokens') {
    const read = readCountRequest(request, memory);
    return 'fault' in read ? read : jsonReply(200, { input_tokens: estimateTokens(read) });
  }
  const [isRoute, name] = /^GET \/models(?:\/(.+))?$/.exec(route) ?? [];
  if (!isRoute) return undefined;
  const id = name ?? NEUTRAL_MODEL;
  const model = { type: 'model', id, display_name: id, created_at: new Date(0).toISOString() };
  return jsonReply(200, name ? model : { data: [model], has_more: false, first_id: id, last_id: id });
};

/** Anthropic's Messages. */
export const messagesCodec: Codec = {
  api: API,
  parameters: messagesParameters,
  limits: {
    takesMedium: ({ mimeType }) => MEDIA_TYPES.includes(mimeType),
    takesLateSystemText: false,
    marksFailedResults: true,
    // Its strict mode refuses schemas that OpenAI's takes.
    takesStrictTools: false,
    takesBrokenArguments: false,
    exclusiveFields: /^\.(?:input_examples|(?:content\.)+citations)$/,
  },

  modelRoute: /^(?:\/v1)?\/messages$/,
  isFromItsClient: ({ path, headers }) => 'anthropic-version' in headers || /^(?:\/v1)?\/messages\b/.test(path),
  readRequest,
  answerSideRoute,
  writeError: (status, _, message) =>
    jsonReply(status, { type: 'error', error: { type: ERROR_TYPES[status] ?? 'api_error', message } }),

  pathFor: () => '/messages',
  // Anthropic takes the key either way, and servers that copy its API take one or the other.
  headersFor: (key) => ({
    'anthropic-version': VERSION,
    ...(key && { 'x-api-key': key, authorization: `Bearer ${key}` }),
  }),
  writeRequest,
  readResponse,
};
