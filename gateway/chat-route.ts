import { z } from 'zod';
import { messageOf } from '../base/errors.js';
import type { Medium } from '../carriers/medium.js';
import { ATTR, callKey, type Failure, PAST_THE_LIMIT, RETRY } from '../tracing/attributes.js';
import type { OpenSpan } from '../tracing/recorder.js';
import { withEchoes, withUniqueIds } from '../wire/chat/echo.js';
import { chatRequestSchema, textOf } from '../wire/chat/request.js';
import { completion } from '../wire/chat/write-reply.js';
import type { HttpReply } from '../wire/http.js';
import { errorReply } from '../wire/http.js';
import { inputMessages } from '../wire/span-messages.js';
import { answerAttributes } from './chat-span.js';
import { compareRequest, compareResults } from './parity/request.js';
import type { Progress, Session } from './session.js';
import { latch } from './tool-route.js';

const requestSchema = chatRequestSchema.extend({
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
});

/** These shape what the model may answer, and are the framework's to choose. The rest is sampling. */
const STRUCTURAL = ['tool_choice', 'parallel_tool_calls', 'response_format'];

function structural(asked: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(asked).filter(([key]) => STRUCTURAL.includes(key)));
}

function reject(span: OpenSpan, failure: Failure, message: string): HttpReply {
  span.fail(failure, message);
  return errorReply(failure === 'provider-error' || failure === 'internal-error' ? 502 : 400, failure, message);
}

async function forward(session: Session, progress: Progress, span: OpenSpan, body: unknown): Promise<HttpReply> {
  const turn = progress.turns;
  const { data, error } = requestSchema.safeParse(body);
  if (!data) return reject(span, 'bad-request', `Not a Chat Completions request. ${z.prettifyError(error)}`);
  const { model: _, messages, tools, stream, stream_options, ...asked } = data;

  const media: Medium[] = [];
  const input = inputMessages(messages, (medium) => {
    media.push(medium);
    return session.keep(medium);
  });
  const definitions = JSON.stringify(tools?.map((tool) => ({ type: 'function', ...tool.function })) ?? []);
  span.set({
    [ATTR.inputMessages]: JSON.stringify(input),
    [ATTR.toolDefinitions]: definitions === progress.toolDefinitions ? undefined : definitions,
    [ATTR.askedParameters]: JSON.stringify({ ...asked, stream }),
  });
  progress.toolDefinitions = definitions;

  const passed = session.frameworkParams ? asked : structural(asked);
  const results = progress.results.splice(0);
  if (session.given) {
    // A pipeline may read a document's pages in a request each.
    const fresh = media.filter(({ sha256 }) => !progress.acceptedMedia.has(sha256));
    const soFar = media.length > 0 ? [...fresh, ...progress.acceptedMedia.values()] : [];
    const state = await session.given.examine(soFar, messages.map(textOf).join('\n'));
    const parity =
      turn === 1
        ? await compareRequest(session.given, session.tools, data, { asked, passed }, state)
        : compareResults(results, data);
    span.set({ [ATTR.mediaState]: state, [ATTR.parity]: JSON.stringify(parity) });
  }

  const recalled = session.recall(turn, { messages: input, tools: definitions });
  const parameters = session.frameworkParams ? passed : { ...passed, temperature: 0 };
  const answer =
    recalled ??
    (await session.model.complete(
      { ...parameters, messages: withEchoes(messages, progress.replies), tools },
      { signal: session.signal, waiting: session.waiting, onRetry: (reason) => span.event(RETRY, { reason }) },
    ));
  if ('reply' in answer) answer.reply = withUniqueIds(answer.reply, progress.replies);
  span.set({ ...answerAttributes(answer), [ATTR.replayed]: recalled && true });
  if ('failure' in answer) return reject(span, answer.failure, answer.message);
  progress.replies.push(answer.reply);
  for (const medium of media) progress.acceptedMedia.set(medium.sha256, medium);
  progress.requested = answer.reply.calls.map((call, index) => ({ ...call, key: callKey(turn, index) }));
  if (session.world.screen) progress.ran = new Map(progress.requested.map(({ key }) => [key, latch()]));
  return completion(answer.reply, stream ? { usage: stream_options?.include_usage === true } : false);
}

/** A run on a screen is one step. After its action the model is not asked again, and a canned reply ends the loop. */
function endOfStep({ maxTurns }: Session, progress: Progress, body: unknown): HttpReply {
  if (++progress.cannedReplies > maxTurns) return errorReply(400, 'turn-limit', 'The step is over');
  const stream = requestSchema.safeParse(body).data?.stream ? { usage: false } : false;
  return completion({ text: 'The step is over.', calls: [], finishReason: 'stop' }, stream);
}

/** POST /v1/chat/completions. `listening` tells whether the framework still waits for the reply. */
export async function chat(
  session: Session,
  progress: Progress,
  body: unknown,
  listening: () => boolean,
): Promise<HttpReply> {
  const { screen } = session.world;
  if (screen && progress.actions >= (screen.awaitsTyping() ? 2 : 1)) return endOfStep(session, progress, body);
  if (progress.turns >= session.maxTurns) {
    session.span.event(PAST_THE_LIMIT, {});
    return errorReply(400, 'turn-limit', `Reached the limit of ${session.maxTurns} turns`);
  }
  const { provider, name } = session.model;
  const span = session.span.child('chat', name, {
    [ATTR.provider]: provider,
    [ATTR.requestModel]: name,
    [ATTR.turn]: ++progress.turns,
  });
  try {
    const reply = await forward(session, progress, span, body);
    if (!listening()) span.fail('abandoned', 'The framework stopped waiting for this reply');
    return reply;
  } catch (error) {
    if (session.signal.aborted) return reject(span, 'unfinished', 'The run ended first');
    return reject(span, 'internal-error', messageOf(error));
  } finally {
    span.end();
  }
}
