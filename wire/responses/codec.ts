import type { Codec } from '../codec.js';
import { headersFor, writeError } from '../openai.js';
import { API } from './items.js';
import { responsesParameters } from './parameters.js';
import { readResponse } from './read-reply.js';
import { readRequest } from './read-request.js';
import { answerSideRoute } from './side-routes.js';
import { writeRequest } from './write-request.js';

/** OpenAI's Responses. */
export const responsesCodec: Codec = {
  api: API,
  parameters: responsesParameters,
  limits: {
    takesMedium: () => true,
    takesLateSystemText: true,
    marksFailedResults: false,
    takesStrictTools: true,
    takesBrokenArguments: true,
    exclusiveFields: /^\.(?:format|output_schema|(?:content|output)\.detail)$/,
  },

  modelRoute: /^\/v1\/responses$/,
  isFromItsClient: ({ path }) => /^\/v1\/(?:responses|conversations)\b/.test(path),
  readRequest,
  answerSideRoute,
  writeError,

  pathFor: () => '/responses',
  headersFor,
  writeRequest,
  readResponse,
};
