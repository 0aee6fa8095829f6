// What a provider gets of an agent's request: with one API on both sides, and with two.
import { describe, expect, test } from 'vitest';
import { connector } from '#built/models/connect.js';
import { createAgentMemory } from '#built/wire/agent-memory.js';
import { APIS, providerIn, SIGNATURE } from '../support/apis.js';
import { readAs } from '../support/codecs.js';
import { call, fail, provider, say } from '../support/model.js';

const context = { signal: new AbortController().signal, waiting: (wait) => wait, onRetry() {} };

const modelOf = ({ options: { providers } }) =>
  connector({ providers, concurrency: 1, retries: 0, timeout: 60 }, {})('test:real').model;

/** Returns what a provider of the API `to` is sent, and inroad's answer. */
async function forward(from, to, body, { headers, isNormalized = true } = {}) {
  const server = await provider(() => fail(400, 'Seen'), { api: to });
  const answer = await modelOf(server).complete({ ...readAs(from, body, { headers }), isNormalized }, context);
  const notes = answer.translation?.map(({ change, what }) => `${change}: ${what}`);
  return { ...server.requests[0], answer, notes };
}

const [PNG, WAV, PDF] = ['image/png', 'audio/wav', 'application/pdf'].map((type) => `data:${type};base64,+/+/`);
const user = (content) => ({ role: 'user', content });

// Each with fields that inroad doesn't know, and with its sampling apart.
const BODIES = {
  chat: [
    {
      user: 'jo',
      made_up: { deep: 1 },
      messages: [
        { role: 'user', name: 'jo', content: [{ type: 'text', text: 'Hi', cache_control: { type: 'ephemeral' } }] },
        {
          role: 'assistant',
          content: null,
          tool_calls: [{ id: 'a', function: { name: 'x', arguments: '{' }, index: 0 }],
        },
        { role: 'assistant', tool_calls: [{ id: 'b', type: 'custom', custom: { name: 'sql', input: 'SELECT 1' } }] },
      ],
      tools: [
        { type: 'function', function: { name: 'x', strict: true }, cache_control: {} },
        { type: 'custom', custom: { name: 'sql', format: { type: 'text' } } },
      ],
    },
    { temperature: 1, seed: 3, max_tokens: 5 },
    { model: 'real', temperature: 0 },
  ],
  responses: [
    {
      instructions: 'Be brief',
      reasoning: { effort: 'low' },
      include: ['reasoning.encrypted_content'],
      input: [
        { role: 'developer', content: 'Rules' },
        user([{ type: 'input_image', image_url: PNG, detail: 'low' }]),
        { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'x' },
        { type: 'computer_call', call_id: 'a', action: { type: 'click' }, pending_safety_checks: [] },
        { type: 'computer_call_output', call_id: 'a', output: { type: 'computer_screenshot', image_url: PNG } },
        { type: 'made_up', deep: 1 },
      ],
      tools: [
        { type: 'computer' },
        { type: 'namespace', name: 'crm', tools: ['x', 'y'].map((name) => ({ type: 'function', name })) },
      ],
    },
    { temperature: 1, max_output_tokens: 50 },
    { model: 'real', temperature: 0 },
  ],
  messages: [
    {
      max_tokens: 2000,
      thinking: { type: 'adaptive' },
      system: [{ type: 'text', text: 'Be brief', cache_control: { type: 'ephemeral' } }],
      messages: [
        user('Hi'),
        user('Again'),
        {
          role: 'assistant',
          content: [
            { type: 'redacted_thinking', data: 'x' },
            { type: 'tool_use', id: 'a', name: 'x', input: {} },
          ],
        },
        user([
          { type: 'tool_result', tool_use_id: 'a', content: 'No', is_error: true },
          { type: 'text', text: 'Go on' },
        ]),
        { role: 'system', content: 'Late' },
      ],
      tools: [
        { name: 'x', input_schema: { type: 'object' }, defer_loading: true },
        { type: 'bash_20250124', name: 'bash' },
      ],
    },
    { top_k: 3, temperature: 1 },
    { model: 'real', temperature: 0 },
  ],
  gemini: [
    {
      safetySettings: [{ category: 'HARM_CATEGORY_HARASSMENT', threshold: 'OFF' }],
      systemInstruction: { role: 'user', parts: [{ text: 'Be brief' }] },
      contents: [
        { role: 'user', parts: [{ inline_data: { mime_type: 'image/png', data: '-_-_' } }] },
        { role: 'model', parts: [{ functionCall: { name: 'x', args: { a_b: 1 } }, thoughtSignature: 's' }] },
        { role: 'user', parts: [{ functionResponse: { name: 'x', response: { rows: 2 } } }, { text: 'Go on' }] },
      ],
      tools: [
        { functionDeclarations: [{ name: 'x', parameters: { type: 'OBJECT' } }, { name: 'y' }] },
        { computerUse: {} },
      ],
    },
    { generationConfig: { topK: 3, thinkingConfig: { thinkingLevel: 'low' } } },
    { generationConfig: { temperature: 0, thinkingConfig: { thinkingLevel: 'low' } } },
  ],
};

test.each(APIS)('%s on both sides: the body passes through, but for the name and sampling', async (api) => {
  const [body, sampling, replaced] = BODIES[api];
  const asked = { ...body, ...sampling, model: 'neutral' };
  expect(await forward(api, api, asked)).toMatchObject({ notes: [] });
  expect((await forward(api, api, asked)).body).toEqual({ ...body, ...replaced });
  expect((await forward(api, api, asked, { isNormalized: false })).body).toMatchObject(sampling);
});

test("Anthropic's beta header goes to a provider of its API, and to no other", async () => {
  const [body, headers] = [
    { max_tokens: 9, messages: [user('Hi')] },
    { 'anthropic-beta': 'b1', cookie: 'c' },
  ];
  const same = await forward('messages', 'messages', body, { headers });
  expect([same.headers['anthropic-beta'], same.headers.cookie]).toEqual(['b1', undefined]);
  expect((await forward('messages', 'chat', body, { headers })).headers).not.toHaveProperty('anthropic-beta');
});

describe('media', () => {
  const parts = [
    { type: 'input_image', image_url: PNG },
    { type: 'input_file', filename: 'a.pdf', file_data: PDF },
  ];
  const inResults = (output) => ({
    input: [
      user('Open both'),
      ...['a', 'b'].map((id) => ({ type: 'function_call', call_id: id, name: 'open', arguments: '{}' })),
      { type: 'function_call_output', call_id: 'a', output },
      { type: 'function_call_output', call_id: 'b', output: 'Empty' },
    ],
  });

  test('stay in a result where the API has a place for them there', async () => {
    const messages = await forward('responses', 'messages', inResults(parts));
    const source = (type) => ({ type: 'base64', media_type: type, data: '+/+/' });
    expect(messages.body.messages[2].content[0].content).toEqual([
      { type: 'image', source: source('image/png') },
      { type: 'document', source: source('application/pdf') },
    ]);
    const gemini = await forward('responses', 'gemini', inResults(parts));
    expect(gemini.body.contents[2].parts[0].functionResponse).toMatchObject({
      name: 'open',
      parts: ['image/png', 'application/pdf'].map((mimeType) => ({ inlineData: { mimeType, data: '+/+/' } })),
    });
    expect([...messages.notes, ...gemini.notes]).toEqual([]);
  });

  test("move behind the results, into a user's message, where it has none", async () => {
    const { body, notes } = await forward(
      'responses',
      'chat',
      inResults([...parts, { type: 'input_audio', audio_url: WAV }]),
    );
    expect(body.messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'tool', 'user']);
    expect(body.messages[4].content).toMatchObject([
      { image_url: { url: PNG } },
      { file: { file_data: PDF } },
      { input_audio: { format: 'wav', data: '+/+/' } },
    ]);
    expect(notes).toHaveLength(3);
    expect(notes[0]).toBe("moved: image/png in a tool's result, into a user's message");
  });

  test("Python's URL-safe base64 and its name for WAV are written as other APIs take them", async () => {
    const contents = { parts: { inlineData: { mime_type: 'audio/x-wav', data: '-_-_' } } };
    const { body } = await forward('gemini', 'chat', { contents });
    expect(body.messages).toEqual([user([{ type: 'input_audio', input_audio: { format: 'wav', data: '+/+/' } }])]);
  });
});

test.each([
  ['sound', { input: [user([{ type: 'input_audio', audio_url: WAV }])] }, 'unsupported-media', 'audio/wav'],
  ['a built-in tool', { input: 'Hi', tools: [{ type: 'apply_patch' }] }, 'unsupported-tools', 'apply_patch'],
])("a request with %s, for which the provider's API has no place, is not sent", async (_, body, failure, named) => {
  const sent = await forward('responses', 'messages', body);
  expect(sent).not.toHaveProperty('body');
  expect(sent.answer).toMatchObject({ failure, isUntranslatable: true, message: expect.stringContaining(named) });
});

test('all that translation moves or loses is noted', async () => {
  const { body, notes } = await forward('chat', 'gemini', {
    parallel_tool_calls: false,
    tool_choice: 'required',
    made_up: 1,
    user: 'jo',
    messages: [
      { role: 'developer', content: 'Early' },
      {
        ...user([
          { type: 'image_url', image_url: { url: 'https://a.example/a.png', detail: 'low' } },
          { type: 'text', text: 'Hi' },
        ]),
        name: 'jo',
      },
      { role: 'assistant', tool_calls: [{ id: 'a', function: { name: 'x', arguments: '{"a' } }] },
      { role: 'tool', tool_call_id: 'a', content: 'No' },
      { role: 'system', content: 'Late' },
    ],
    tools: [{ function: { name: 'x', strict: true } }, { type: 'custom', custom: { name: 'sql' } }],
  });
  expect(notes.toSorted()).toEqual([
    'changed: arguments that are no JSON object, wrapped in one',
    'changed: the freeform tool sql, to a function that takes one string',
    'changed: the role developer, to system',
    'dropped: a part of type "image_url"',
    'dropped: the field detail',
    'dropped: the field name',
    'dropped: the parameter made_up',
    'dropped: the parameter parallel_tool_calls',
    "dropped: the tools' strict mode",
    'moved: system text, to the start',
  ]);
  expect(body).toMatchObject({
    systemInstruction: { parts: [{ text: 'Early\n\nLate' }] },
    toolConfig: { functionCallingConfig: { mode: 'ANY' } },
  });
  expect(body.contents[1].parts).toEqual([
    {
      functionCall: { name: 'x', args: { INVALID_JSON: '{"a' } },
      thoughtSignature: 'skip_thought_signature_validator',
    },
  ]);
});

test("Gemini's own kind of schema becomes JSON Schema", async () => {
  const properties = {
    type: { type: 'STRING', nullable: true, max_length: '9' },
    a_b: { type: 'ARRAY', items: { type: 'INTEGER' } },
  };
  const tools = [
    { function_declarations: [{ name: 'x', parameters: { type: 'OBJECT', properties, required: ['a_b'] } }] },
  ];
  const { body } = await forward('gemini', 'responses', { contents: [{ parts: [{ text: 'Hi' }] }], tools });
  expect(body).toMatchObject({ store: false, tools: [{ type: 'function', name: 'x', strict: false }] });
  expect(body.tools[0].parameters).toEqual({
    type: 'object',
    properties: {
      type: { type: ['string', 'null'], maxLength: 9 },
      a_b: { type: 'array', items: { type: 'integer' } },
    },
    required: ['a_b'],
  });
});

test("a call to a freeform tool, or to one in a namespace, reaches the agent in that tool's form", () => {
  const made = (name) => ({ type: 'call', id: name, name, arguments: '{"input": "SELECT 1"}' });
  const respond = (request, ...names) =>
    JSON.parse(request.respond({ parts: names.map(made), finishReason: 'stop' }).body);
  const chat = readAs('chat', { messages: [], tools: [{ type: 'custom', custom: { name: 'sql' } }] });
  expect(respond(chat, 'sql').choices[0].message.tool_calls).toEqual([
    { id: 'sql', type: 'custom', custom: { name: 'sql', input: 'SELECT 1' } },
  ]);
  const tools = [
    { type: 'custom', name: 'sql' },
    { type: 'namespace', name: 'crm', tools: [{ type: 'function', name: 'find' }] },
  ];
  expect(respond(readAs('responses', { input: 'Hi', tools }), 'sql', 'find').output).toMatchObject([
    { type: 'custom_tool_call', call_id: 'sql', input: 'SELECT 1' },
    { type: 'function_call', name: 'find', namespace: 'crm' },
  ]);
});

describe.each(['responses', 'messages', 'gemini'])('what a provider of %s has signed', (api) => {
  /** The second request of a Chat Completions agent that has rewritten the first reply. */
  async function secondRequest(handle) {
    const server = await providerIn(api, handle);
    const model = modelOf(server);
    const { reply } = await model.complete(readAs('chat', { messages: [user('Hi')] }), context);
    const messages = [
      user('Hi'),
      {
        role: 'assistant',
        content: 'Other words',
        tool_calls: [{ id: 'own', function: { name: 'x', arguments: '{ "a": 1 }' } }],
      },
      { role: 'tool', tool_call_id: 'own', content: 'Done' },
    ];
    const answer = await model.complete({ ...readAs('chat', { messages }), earlierReplies: [reply] }, context);
    return { answer, sent: server.requests.slice(1).map(({ bytes }) => String(bytes)) };
  }

  test('goes back, also where the framework has changed the ids and the words', async () => {
    const { answer, sent } = await secondRequest(() => call('x', { a: 1 }, 'Words'));
    expect(answer).toHaveProperty('reply');
    expect(sent).toEqual([expect.stringMatching(new RegExp(`(?=.*${SIGNATURE})(?=.*Other words)`))]);
  });

  test('is left out once the provider refuses it, and the trace says so', async () => {
    const refusal = fail(400, 'messages.1.content.0: Invalid `signature` in `thinking` block');
    const { answer, sent } = await secondRequest(({ messages }) =>
      messages.length > 1 ? refusal : call('x', { a: 1 }),
    );
    expect(sent.map((body) => body.includes(SIGNATURE))).toEqual([true, false]);
    expect(answer.translation).toEqual([{ change: 'dropped', what: expect.stringContaining('earlier reasoning') }]);
  });
});

test("a Gemini agent's calls and results get back the ids that it left out", () => {
  const made = [1, 2].map((n) => ({ type: 'call', id: `id${n}`, name: 'x', arguments: `{"n": ${n}}` }));
  const contents = [
    { role: 'model', parts: [2, 1].map((n) => ({ functionCall: { name: 'x', args: { n } } })) },
    {
      role: 'user',
      parts: ['two', 'one'].map((result) => ({ functionResponse: { name: 'x', response: { result } } })),
    },
  ];
  const { messages } = readAs(
    'gemini',
    { contents },
    { memory: { ...createAgentMemory(), replies: [{ parts: made }] } },
  );
  expect(messages.flatMap(({ parts }) => parts)).toMatchObject([
    { id: 'id2' },
    { id: 'id1' },
    { callId: 'id2', parts: [{ text: 'two' }] },
    { callId: 'id1', parts: [{ text: 'one' }] },
  ]);
});

test('vLLM is sent no empty list of tools, and Ollama gets its reasoning back', async () => {
  expect((await forward('chat', 'chat', { messages: [], tools: [], tool_choice: 'auto' })).body).toEqual({
    model: 'real',
    temperature: 0,
    messages: [],
  });
  const thinking = call('x', {});
  thinking.choices[0].message.reasoning = 'Hm.';
  const server = await provider((body) => (body.messages.length > 1 ? say() : thinking));
  const model = modelOf(server);
  const { reply } = await model.complete(readAs('chat', { messages: [user('Hi')] }), context);
  const again = { role: 'assistant', tool_calls: thinking.choices[0].message.tool_calls };
  await model.complete({ ...readAs('chat', { messages: [user('Hi'), again] }), earlierReplies: [reply] }, context);
  expect(server.requests[1].body.messages[1].reasoning).toBe('Hm.');
});
