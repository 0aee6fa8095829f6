// What a request's span says of what the agent sent.
import type { Asked } from '../models/replay.js';
import { ATTR } from '../tracing/attributes.js';
import type { OpenSpan } from '../tracing/recorder.js';
import type { AgentRequest } from '../wire/codec.js';
import { mediaOf, textOf } from '../wire/message.js';
import { spanMessageOf, spanToolsOf } from '../wire/span-messages.js';
import { compareRequest, compareResults, type RequestParameters } from './parity/request.js';
import type { Session, SessionState } from './session.js';

/** Returns the request as spans hold it. */
export function recordRequest({ store }: Session, state: SessionState, span: OpenSpan, request: AgentRequest): Asked {
  const messages = request.messages.map((message) => spanMessageOf(message, store.keep));
  const tools = spanToolsOf(request.tools);
  span.set({
    [ATTR.inputMessages]: JSON.stringify(messages),
    [ATTR.toolDefinitions]: tools === state.toolDefinitions ? undefined : tools,
    [ATTR.askedParameters]: JSON.stringify({ ...request.parameters, stream: request.stream }),
  });
  state.toolDefinitions = tools;
  return { messages, tools };
}

/** For the first agent: what became of the medium, and what else the framework changed. */
export async function recordArrival(
  session: Session,
  state: SessionState,
  span: OpenSpan,
  request: AgentRequest,
  parameters: RequestParameters,
  turn: number,
): Promise<void> {
  const results = state.results.splice(0);
  const { expected, interceptor, exposures } = session;
  if (!expected && !interceptor) return;
  const media = request.messages.flatMap(mediaOf);
  // A pipeline may read a document's pages in a request each.
  const fresh = media.filter(({ sha256 }) => !state.acceptedMedia.has(sha256));
  const soFar = media.length > 0 ? [...fresh, ...state.acceptedMedia.values()] : [];
  const text = request.messages.map(textOf).join('\n');
  const mediaState = await exposures.mediaStateIn(soFar, text);
  if (!expected) {
    // Such an agent may make its own text or pictures of a file. It was given nothing else to compare.
    const isConverted = mediaState === 'missing' && (await exposures.holdsPayload(soFar, text));
    span.set({ [ATTR.mediaState]: isConverted ? 're-encoded' : mediaState, [ATTR.parity]: '{}' });
    return;
  }
  const parity =
    turn === 1
      ? await compareRequest(expected, session.tools, request, parameters, mediaState)
      : compareResults(results, request);
  span.set({ [ATTR.mediaState]: mediaState, [ATTR.parity]: JSON.stringify(parity) });
}
