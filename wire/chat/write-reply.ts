import { randomUUID } from 'node:crypto';
import type { Reply } from '../answer.js';
import type { AgentRequest } from '../codec.js';
import type { HttpReply } from '../http.js';
import { jsonReply } from '../http.js';
import { callsOf, textOf } from '../message.js';
import { NEUTRAL_MODEL } from '../neutral-model.js';

function finishReason(reply: Reply): string {
  const given = reply.finishReason;
  if (given === 'length' || given === 'content_filter') return given;
  // Some providers say "stop" with calls, and some "tool_calls" with none.
  return callsOf(reply).length > 0 ? 'tool_calls' : 'stop';
}

/** The reply in the form that the framework asked for: one JSON body, or server-sent events. */
export function writeReply(
  reply: Reply,
  { stream, streamsUsage }: Pick<AgentRequest, 'stream' | 'streamsUsage'>,
): HttpReply {
  const { inputTokens = 0, outputTokens = 0 } = reply;
  const texts = reply.parts.filter((part) => part.type === 'text');
  const content = texts.some(({ isRefusal }) => !isRefusal) ? textOf(reply) : null;
  const refusal = texts.find(({ isRefusal }) => isRefusal)?.text;
  // An id of its own: LangGraph takes a repeated id to mean that the earlier message is replaced.
  const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model: NEUTRAL_MODEL };
  const usage = {
    prompt_tokens: inputTokens,
    completion_tokens: outputTokens,
    total_tokens: inputTokens + outputTokens,
  };
  const calls = callsOf(reply).map(({ type: _, id, ...call }) => ({ id, type: 'function', function: call }));
  const finish_reason = finishReason(reply);

  if (!stream) {
    const message = { role: 'assistant', content, refusal, tool_calls: calls.length > 0 ? calls : undefined };
    return jsonReply(200, {
      ...head,
      object: 'chat.completion',
      choices: [{ index: 0, message, finish_reason }],
      usage,
    });
  }
  // A chunk for each call, as OpenAI sends them. LlamaIndex reads only the first call in a chunk.
  const deltas = [
    { role: 'assistant', content, refusal },
    ...calls.map((call, index) => ({ tool_calls: [{ index, ...call }] })),
  ];
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    ...(streamsUsage ? [{ choices: [], usage }] : []),
  ].map((chunk) => JSON.stringify({ ...head, object: 'chat.completion.chunk', ...chunk }));
  const body = [...chunks, '[DONE]'].map((data) => `data: ${data}\n\n`).join('');
  return { status: 200, contentType: 'text/event-stream', body };
}
