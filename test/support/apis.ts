// Scripted providers in each API, written apart from the codecs. Scripts are in the form of Chat Completions, so one
// script serves all. Like the real ones, these refuse a history that lacks a result or what they had signed.
import { provider } from './model.js';
import { http } from './server.js';

export const APIS = ['chat', 'responses', 'messages', 'gemini'];
export const SIGNATURE = 'c2lnbmVk';

const textIn = (content) =>
  typeof content === 'string' ? content : (content ?? []).map(({ text = '' }) => text).join('');

/** Arguments that aren't JSON stay a string, as some servers leave them. */
function objectOf(json) {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

function must(holds, complaint) {
  if (!holds) throw new Error(complaint);
}

const responses = {
  read({ path, body }) {
    must(path === '/v1/responses' && !body.previous_response_id, 'Not for this server');
    const ids = (type) => body.input.filter((item) => item.type === type).map((item) => item.call_id);
    must(String(ids('function_call')) === String(ids('function_call_output')), 'No tool output found');
    const messages = body.input.flatMap((item, i) => {
      if (item.type === 'function_call_output') return { role: 'tool', content: textIn(item.output) };
      if (item.type !== 'function_call' || body.input[i - 1].type === 'function_call') return [];
      const before = body.input.slice(0, i).findLast(({ role }) => role !== 'assistant');
      must(before.encrypted_content === SIGNATURE, 'A call was provided without what it came with');
      return { role: 'assistant' };
    });
    return {
      model: body.model,
      messages: [{ content: body.instructions ?? textIn(body.input[0].content) }, ...messages],
    };
  },
  write: ({ text, reasoning, calls, finish, refusal }) => ({
    id: 'resp_1',
    object: 'response',
    model: 'scripted-2026',
    instructions: 'As they were sent',
    status: finish ? 'incomplete' : 'completed',
    incomplete_details: finish ? { reason: { length: 'max_output_tokens' }[finish] ?? finish } : null,
    output: [
      {
        type: 'reasoning',
        id: 'rs_1',
        summary: reasoning ? [{ type: 'summary_text', text: reasoning }] : [],
        encrypted_content: SIGNATURE,
      },
      ...(text === null && !refusal
        ? []
        : [
            {
              type: 'message',
              id: 'msg_1',
              role: 'assistant',
              content: [refusal ? { type: 'refusal', refusal } : { type: 'output_text', text, annotations: [] }],
            },
          ]),
      ...calls.map(({ id, function: call }) => ({ type: 'function_call', id: 'fc_1', call_id: id, ...call })),
    ],
    usage: { input_tokens: 100, output_tokens: 10 },
  }),
  error: (_, error) => ({ error }),
};

const messages = {
  read({ path, headers, body }) {
    must(path === '/v1/messages' && headers['anthropic-version'] && body.max_tokens, 'Not for this server');
    const turns = body.messages.flatMap(({ role, content }, i) => {
      must(role === (i % 2 === 0 ? 'user' : 'assistant'), 'Roles must alternate');
      must(content.length > 0 && !JSON.stringify(content).includes('"text":""'), 'Content must be non-empty');
      if (role === 'user') return i > 0 ? { role: 'tool', content: textIn(content.at(-1).content) } : [];
      const calls = content.filter(({ type }) => type === 'tool_use');
      must(content[0].signature === SIGNATURE, 'A turn must start as it was written');
      must(
        calls.every(({ input }) => typeof input === 'object'),
        'Input should be a valid dictionary',
      );
      const answered = body.messages[i + 1].content.map((block) => block.tool_use_id);
      must(String(calls.map(({ id }) => id)) === String(answered), 'A tool_use has no tool_result');
      return { role };
    });
    return { model: body.model, messages: [{ content: textIn(body.system) }, ...turns] };
  },
  write: ({ text, reasoning = '', calls, finish, refusal }) => ({
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    model: 'scripted-2026',
    content: [
      { type: 'thinking', thinking: reasoning, signature: SIGNATURE },
      ...(text || refusal ? [{ type: 'text', text: text || refusal }] : []),
      ...calls.map(({ id, function: call }) => ({
        type: 'tool_use',
        id,
        name: call.name,
        input: objectOf(call.arguments),
      })),
    ],
    stop_reason:
      { length: 'max_tokens', content_filter: 'refusal' }[finish] ??
      finish ??
      (calls.length > 0 ? 'tool_use' : 'end_turn'),
    usage: { input_tokens: 20, cache_read_input_tokens: 50, cache_creation_input_tokens: 30, output_tokens: 10 },
  }),
  error: (_, { message, code }) => ({
    type: 'error',
    error: { type: code === 'content_filter' ? code : 'api_error', message },
  }),
};

const gemini = {
  read({ path, body }) {
    const [, model] = /^\/v1beta\/models\/(.+):generateContent$/.exec(path) ?? [];
    must(model && !('model' in body) && !('temperature' in body), 'Not for this server');
    const turns = body.contents.flatMap(({ role, parts }, i) => {
      must(role === (i % 2 === 0 ? 'user' : 'model') && parts.length > 0, 'Roles must alternate');
      if (role === 'user') {
        const { output, content } = parts.at(-1).functionResponse?.response ?? {};
        return i > 0 ? { role: 'tool', content: output ?? content } : [];
      }
      const calls = parts.filter((part) => part.functionCall);
      must(calls[0].thoughtSignature === SIGNATURE, 'A function call is not as it was written');
      const answered = body.contents[i + 1].parts.map((part) => part.functionResponse.name);
      must(String(calls.map((part) => part.functionCall.name)) === String(answered), 'Each call needs its response');
      return { role: 'assistant' };
    });
    return { model, messages: [{ content: textIn(body.systemInstruction?.parts) }, ...turns] };
  },
  write: ({ text, reasoning, calls, finish, refusal }) => ({
    responseId: 'r1',
    modelVersion: 'scripted-2026',
    candidates: [
      {
        content: {
          role: 'model',
          parts: [
            ...(reasoning ? [{ text: reasoning, thought: true }] : []),
            ...(text || refusal ? [{ text: text || refusal }] : []),
            ...calls.map(({ function: call }, i) => ({
              functionCall: { name: call.name, args: objectOf(call.arguments) },
              ...(i === 0 && { thoughtSignature: SIGNATURE }),
            })),
          ],
        },
        finishReason: { length: 'MAX_TOKENS', content_filter: 'SAFETY' }[finish] ?? finish ?? 'STOP',
        finishMessage: calls.length > 0 && !finish ? 'Model generated function call(s).' : undefined,
      },
    ],
    usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 4, thoughtsTokenCount: 6 },
  }),
  error: (code, { message }) => ({ error: { code, message, status: 'UNAVAILABLE' } }),
};

const FORMS = { responses, messages, gemini };

/** A step of a script that is sent as it is. */
export const raw = (body, status = 200) => ({ raw: http(status, body) });

function inFormOf(api, step) {
  if (step.raw) return step.raw;
  if (api === 'chat') return step;
  if (api === 'gemini' && step.content?.error.code === 'content_filter')
    return { promptFeedback: { blockReason: 'JAILBREAK' } };
  if (step.status) return http(step.status, FORMS[api].error(step.status, step.content.error), step.headers);
  const [{ message, finish_reason: finish }] = step.choices;
  if (!message) return {};
  return FORMS[api].write({
    text: message.content,
    refusal: message.refusal,
    reasoning: message.reasoning ?? message.reasoning_content,
    calls: message.tool_calls ?? [],
    finish: ['stop', 'tool_calls'].includes(finish) ? undefined : finish,
  });
}

/** As `provider`, in `api`. `handle` gets the request in the form of Chat Completions, as far as scripts read it. */
export function providerIn(api, handle, settings = {}) {
  return provider(
    (body, request) => {
      let read = body;
      try {
        if (api !== 'chat') read = FORMS[api].read(request);
      } catch ({ message }) {
        return http(400, FORMS[api].error(400, { message }));
      }
      return inFormOf(api, handle(read, request));
    },
    { api, ...(api === 'gemini' && { path: '' }), ...settings },
  );
}
