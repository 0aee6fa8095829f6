import type { Api } from './apis.js';
import { chatCodec } from './chat/codec.js';
import type { Codec } from './codec.js';
import { geminiCodec } from './gemini/codec.js';
import type { RequestHead } from './http.js';
import { messagesCodec } from './messages/codec.js';
import { responsesCodec } from './responses/codec.js';

export const CODECS: Record<Api, Codec> = {
  chat: chatCodec,
  responses: responsesCodec,
  messages: messagesCodec,
  gemini: geminiCodec,
};

/** The API in which a request is answered. Several share a path, such as that of the list of models. */
export function codecFor(request: RequestHead): Codec {
  const all = Object.values(CODECS);
  return (
    all.find(({ modelRoute }) => modelRoute.test(request.path)) ??
    all.find((codec) => codec.isFromItsClient(request)) ??
    chatCodec
  );
}

/** Whatever a request offers as its key, in any API's way. */
export function keysIn({ headers, query }: RequestHead): string[] {
  const bearer = headers.authorization?.toString().replace(/^Bearer /i, '');
  return [bearer, headers['x-api-key'], headers['api-key'], headers['x-goog-api-key'], query.get('key')].filter(
    (key) => typeof key === 'string',
  );
}
