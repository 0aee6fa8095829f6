import type { Codec } from '../codec.js';
import { jsonReply } from '../http.js';
import { readResponse } from './read-reply.js';
import { readRequest } from './read-request.js';
import { writeReply } from './write-reply.js';
import { writeRequest } from './write-request.js';

/** OpenAI's Chat Completions, which most other servers speak too. */
export const chatCodec: Codec = {
  route: '/v1/chat/completions',
  readRequest,
  writeReply,
  writeError: (status, type, message) => jsonReply(status, { error: { type, message } }),
  structuralParameters: ['tool_choice', 'parallel_tool_calls', 'response_format'],
  defaultParameters: { tool_choice: 'auto', parallel_tool_calls: true, n: 1 },
  path: '/chat/completions',
  writeRequest,
  readResponse,
};
