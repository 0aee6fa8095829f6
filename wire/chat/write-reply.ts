import { randomUUID } from 'node:crypto';
import type { Reply } from '../answer.js';
import { freeformInputOf } from '../arguments.js';
import { finishKindOf } from '../finish-reason.js';
import { eventStream, type HttpReply, jsonReply } from '../http.js';
import { type CallPart, callsOf, type OfferedTool, textOf } from '../message.js';
import { NEUTRAL_MODEL } from '../neutral-model.js';

interface Form {
  tools?: readonly OfferedTool[];
  /** Whether the agent offered `functions`, and so takes one call, in the older form. */
  takesFunctionCall?: boolean;
  stream?: boolean | null;
  /** Whether the agent wants the token counts at the stream's end. */
  streamsUsage?: boolean | null;
}

function writeCall(call: CallPart, { tools }: Form): object {
  const { id, name } = call;
  const input = freeformInputOf(call, tools);
  return input === undefined
    ? { id, type: 'function', function: { name, arguments: call.arguments } }
    : { id, type: 'custom', custom: { name, input } };
}

function finishReason(reply: Reply): string {
  const kind = finishKindOf(reply.finishReason);
  if (kind === 'token-limit') return 'length';
  if (kind === 'filter') return 'content_filter';
  // Some providers say "stop" with calls, and some "tool_calls" with none.
  return callsOf(reply).length > 0 ? 'tool_calls' : 'stop';
}

/** The reply in the form that the framework asked for: one JSON body, or server-sent events. */
export function writeReply(reply: Reply, form: Form): HttpReply {
  const { stream, streamsUsage } = form;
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
  const calls = form.takesFunctionCall ? [] : callsOf(reply).map((call) => writeCall(call, form));
  const [only] = form.takesFunctionCall ? callsOf(reply) : [];
  const words = {
    role: 'assistant',
    content,
    refusal,
    function_call: only && { name: only.name, arguments: only.arguments },
  };
  const finish_reason = only ? finishReason(reply).replace('tool_calls', 'function_call') : finishReason(reply);

  if (!stream) {
    const message = { ...words, tool_calls: calls.length > 0 ? calls : undefined };
    return jsonReply(200, {
      object: 'chat.completion',
      ...head,
      choices: [{ index: 0, message, finish_reason }],
      usage,
    });
  }
  // A chunk for each call, as OpenAI sends them. LlamaIndex reads only the first call in a chunk.
  const deltas = [words, ...calls.map((call, index) => ({ tool_calls: [{ index, ...call }] }))];
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    ...(streamsUsage ? [{ choices: [], usage }] : []),
  ].map((chunk) => ({ ...head, object: 'chat.completion.chunk', ...chunk }));
  return eventStream([...chunks, '[DONE]'].map((data) => ({ data })));
}
