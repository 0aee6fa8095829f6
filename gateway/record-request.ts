// What a request's span says of what the agent sent.
import type { Medium } from '../carriers/medium.js';
import type { Asked } from '../models/replay.js';
import { ATTR } from '../tracing/attributes.js';
import type { SpanMessage } from '../tracing/messages.js';
import type { OpenSpan } from '../tracing/recorder.js';
import type { AgentRequest } from '../wire/codec.js';
import { base64Of } from '../wire/media-parts.js';
import { mediaOf, textOf } from '../wire/message.js';
import { spanMessageOf, spanToolsOf } from '../wire/span-messages.js';
import type { OpenClient } from './client.js';
import type { MediaStore } from './exposures.js';
import type { RequestParameters } from './parity/request.js';

/** A framework may write a tool's image into its result, and then sends those 100 KB with every request. */
function withoutBase64(message: SpanMessage, media: readonly Medium[], store: MediaStore): SpanMessage {
  const shortened = (text: string): string =>
    media.reduce((rest, medium) => rest.replaceAll(base64Of(medium), () => `[base64 of ${store.keep(medium)}]`), text);
  const parts = message.parts.map((part) =>
    'response' in part ? { ...part, response: shortened(part.response) } : part,
  );
  return { ...message, parts };
}

/** Returns the request as spans hold it. */
export function recordRequest({ store, state }: OpenClient, span: OpenSpan, request: AgentRequest): Asked {
  const returned = [...state.returnedMedia.values()];
  const messages = request.messages.map((message) =>
    withoutBase64(spanMessageOf(message, store.keep), returned, store),
  );
  const tools = spanToolsOf(request.tools);
  span.set({
    [ATTR.inputMessages]: JSON.stringify(messages),
    [ATTR.toolDefinitions]: tools === state.toolDefinitions ? undefined : tools,
    [ATTR.askedParameters]: JSON.stringify({ ...request.parameters, stream: request.stream }),
  });
  state.toolDefinitions = tools;
  return { messages, tools };
}

export async function recordArrival(
  client: OpenClient,
  span: OpenSpan,
  request: AgentRequest,
  parameters: RequestParameters,
  turn: number,
): Promise<void> {
  const results = client.state.results.splice(0);
  const { interceptor, exposures } = client;
  if (!interceptor.compare) return;
  const media = request.messages.flatMap(mediaOf);
  // A pipeline may read a document's pages in a request each.
  const fresh = media.filter(({ sha256 }) => !client.state.acceptedMedia.has(sha256));
  const soFar = media.length > 0 ? [...fresh, ...client.state.acceptedMedia.values()] : [];
  const text = request.messages.map(textOf).join('\n');
  const { mediaState, parity } = await interceptor.compare({
    request,
    turn,
    parameters,
    results,
    mediaState: await exposures.mediaStateIn(soFar, text),
    holdsPayload: () => exposures.holdsPayload(soFar, text),
  });
  span.set({ [ATTR.mediaState]: mediaState, [ATTR.parity]: JSON.stringify(parity) });
}
