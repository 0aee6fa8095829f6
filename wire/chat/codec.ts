import { isDocument } from '../../carriers/medium.js';
import type { Codec } from '../codec.js';
import { isKind } from '../media-parts.js';
import { answerModelsRoute, headersFor, writeError } from '../openai.js';
import { API, audioFormatOf } from './content.js';
import { chatParameters } from './parameters.js';
import { readResponse } from './read-reply.js';
import { readRequest } from './read-request.js';
import { writeRequest } from './write-request.js';

/** OpenAI's Chat Completions, which most other servers speak too. */
export const chatCodec: Codec = {
  api: API,
  parameters: chatParameters,
  limits: {
    takesMedium: (medium, place) =>
      place === 'message' &&
      !isDocument(medium) &&
      (!isKind('audio', medium) || ['wav', 'mp3'].includes(audioFormatOf(medium.mimeType))),
    takesLateSystemText: true,
    marksFailedResults: false,
    takesStrictTools: true,
    takesBrokenArguments: true,
    exclusiveFields: /^\.(?:name|custom\.format|(?:content\.)?cache_control|content\.image_url\.detail)$/,
  },

  modelRoute: /^\/v1\/chat\/completions$/,
  isFromItsClient: ({ path }) => path.startsWith('/v1/chat/'),
  readRequest,
  answerSideRoute: answerModelsRoute,
  writeError,

  pathFor: () => '/chat/completions',
  headersFor,
  writeRequest,
  readResponse,
};
