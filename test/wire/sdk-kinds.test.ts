// All that the installed SDKs let an agent send. An upgrade that adds a kind fails here, until it has a line.
import { describe, expect, test } from 'vitest';
import { CODECS } from '#built/wire/codecs.js';
import { callsOf, contentOf, mediaOf, resultsOf } from '#built/wire/message.js';
import { toolNamesIn } from '#built/wire/request.js';
import { translate } from '#built/wire/translation.js';
import { APIS } from '../support/apis.js';
import { readAs, viaJson } from '../support/codecs.js';
import { declarationsOf } from '../support/sdk-types.js';

const chat = declarationsOf('openai/resources/chat/completions/completions.d.ts');
const responses = declarationsOf('openai/resources/responses/responses.d.ts');
const messages = declarationsOf('@anthropic-ai/sdk/resources/beta/messages/messages.d.ts');
const gemini = declarationsOf('@google/genai/dist/genai.d.ts');

const W = 'marked words';
const data = Buffer.from(W).toString('base64');
const url = (type) => `data:${type};base64,${data}`;
const text = { type: 'text', text: W };
const FUNCTION = { type: 'function', name: 'added', parameters: { type: 'object' } };

/** What the gateway has made of a request with one sample in it. */
function readingOf(request) {
  if (request.fault) return /provider would run/.test(request.fault) ? 'hosted' : request.fault;
  const parts = request.messages.flatMap(contentOf);
  const opaque = parts.find(({ type }) => type === 'opaque');
  if (opaque) return opaque.isValid ? 'unreadable' : 'unknown';
  if (toolNamesIn(request).length > 0) return 'tool';
  if (request.messages.flatMap(callsOf).length > 0) return 'call';
  if (request.messages.flatMap(mediaOf).length > 0) return 'medium';
  if (parts.some((part) => part.text?.includes(W))) return 'text';
  return request.messages.flatMap(resultsOf).length > 0 ? 'result' : 'nothing';
}

const each = (kinds, sample = {}) => Object.fromEntries(kinds.split(' ').map((kind) => [kind, sample]));
const inMessages = (content, more) => ({ max_tokens: 9, messages: [{ role: 'user', content }], ...more });
const HI = [{ role: 'user', content: 'Hi' }];

/** Each has the kinds that the SDK names, a body around one of them, and samples by what must become of them. */
const PLACES = {
  "Chat Completions' parts": {
    api: 'chat',
    kinds: chat.kindsOf(
      `ChatCompletionContentPart | ${chat.fieldOf('ChatCompletionAssistantMessageParam', 'content')}`,
    ),
    body: (type, sample) => ({ messages: [{ role: 'user', content: [{ type, ...sample }] }] }),
    text: { text, refusal: { refusal: W }, file: { file: { file_data: url('application/json') } } },
    medium: {
      image_url: { image_url: { url: url('image/png') } },
      input_audio: { input_audio: { data, format: 'wav' } },
      file: { file: { file_data: data, filename: 'a.docx' } },
    },
    unreadable: { image_url: { image_url: { url: 'https://example.com/a.png' } }, file: { file: { file_id: 'f' } } },
  },
  "Chat Completions' roles": {
    api: 'chat',
    kinds: chat.kindsOf('ChatCompletionMessageParam', 'role'),
    body: (role, sample) => ({ messages: [{ role, ...sample }] }),
    text: each('developer system user assistant tool function', { content: W }),
    call: { assistant: { function_call: { name: 'f', arguments: '{}' } } },
  },
  "Chat Completions' tools": {
    api: 'chat',
    kinds: chat.kindsOf('ChatCompletionTool'),
    body: (type) => ({ messages: HI, tools: [{ type, [type]: { name: 'f' } }] }),
    tool: each('function custom'),
  },
  "Responses' items": {
    api: 'responses',
    // A reference is replaced by its item before anything is read.
    kinds: responses.kindsOf('ResponseInputItem').filter((kind) => kind !== 'item_reference'),
    body: (type, sample) => ({ input: [{ type, ...sample }] }),
    text: {
      message: { role: 'user', content: W },
      reasoning: { summary: [{ text: W }] },
      file_search_call: { results: [{ text: W }] },
      web_search_call: { action: { query: W } },
      tool_search_call: { execution: 'server', arguments: { query: W } },
      mcp_list_tools: { tools: [{ name: 'f', description: W }] },
      mcp_approval_request: { arguments: W },
      mcp_approval_response: { reason: W },
      shell_call_output: { output: [{ stdout: W }] },
      program_output: { result: W },
      ...each('code_interpreter_call program', { code: W }),
      ...each('function_call_output custom_tool_call_output local_shell_call_output apply_patch_call_output', {
        output: W,
      }),
      ...each('mcp_call clock_call_output video_metadata_call_output video_read_call_output', { output: W }),
    },
    medium: { computer_call_output: { output: { type: 'computer_screenshot', image_url: url('image/png') } } },
    call: {
      ...each('function_call custom_tool_call computer_call local_shell_call shell_call apply_patch_call'),
      ...each('tool_search_call video_metadata_call video_read_call', { execution: 'client' }),
    },
    tool: {
      additional_tools: { role: 'developer', tools: [FUNCTION] },
      tool_search_output: { execution: 'client', tools: [FUNCTION] },
    },
    hosted: { additional_tools: { role: 'developer', tools: [{ type: 'web_search' }] } },
    nothing: each('configuration_update reasoning_deadline current_time_reminder clock_call compaction_trigger'),
    unreadable: each('compaction image_generation_call'),
  },
  "Responses' parts": {
    api: 'responses',
    kinds: responses.kindsOf('ResponseUserInputContent | ResponseFunctionCallOutputItem'),
    body: (type, sample) => ({ input: [{ role: 'user', content: [{ type, ...sample }] }] }),
    text: { input_text: { text: W }, input_file: { file_data: url('application/octet-stream'), filename: 'a.CSV' } },
    medium: {
      input_image: { image_url: url('image/png') },
      input_audio: { audio_url: url('audio/wav') },
      input_file: { file_data: url('message/rfc822') },
    },
    unreadable: {
      input_image: { file_id: 'f' },
      input_file: { file_data: url('application/zip') },
      input_video_reference: {},
    },
  },
  "Responses' tools": {
    api: 'responses',
    kinds: responses.kindsOf('Tool'),
    body: (type, sample) => ({ input: 'Hi', tools: [{ type, name: 'f', ...sample }] }),
    tool: {
      ...each('function custom computer computer_use_preview local_shell shell apply_patch'),
      ...each('tool_search video_read', { execution: 'client' }),
      namespace: { tools: [FUNCTION] },
    },
    hosted: each(
      'file_search web_search web_search_2025_08_26 web_search_preview web_search_preview_2025_03_11 mcp code_interpreter clock programmatic_tool_calling image_generation tool_search video_read',
    ),
  },
  "Messages' blocks": {
    api: 'messages',
    kinds: messages.kindsOf(`BetaContentBlockParam | ${messages.fieldOf('BetaToolResultBlockParam', 'content')}`),
    body: (type, sample) => inMessages([{ type, ...sample }]),
    text: {
      text,
      thinking: { thinking: W },
      document: { context: W, source: { type: 'text', data: 'Other words' } },
      compaction: { content: W },
      browser_state: { tabs: [{ title: W }] },
      tool_reference: { tool_name: W },
      mcp_tool_listing: { tools: [{ description: W }] },
      web_search_tool_result: { content: [{ title: W }] },
      ...each('server_tool_use mcp_tool_use', { input: { query: W } }),
      ...each('search_result tool_result mcp_tool_result', { content: [text] }),
      ...each('advisor_tool_result code_execution_tool_result bash_code_execution_tool_result', {
        content: { stdout: W },
      }),
      ...each('text_editor_code_execution_tool_result tool_search_tool_result', { content: { content: W } }),
    },
    medium: {
      image: { source: { type: 'base64', media_type: 'image/png', data } },
      web_fetch_tool_result: {
        content: { content: { type: 'document', source: { type: 'base64', media_type: 'application/pdf', data } } },
      },
    },
    call: each('tool_use'),
    tool: { tool_addition: { tool: { definition: { name: 'added' } } } },
    nothing: each('redacted_thinking tool_removal fallback'),
    unreadable: {
      container_upload: {},
      compaction: { encrypted_content: 'x' },
      ...each('image document', { source: { type: 'file' } }),
    },
  },
  "Messages' tools": {
    api: 'messages',
    kinds: messages.kindsOf('BetaToolUnion').map((type) => type.replace(/_\d{8}$/, '')),
    body: (kind) => inMessages('Hi', { tools: [{ type: kind === 'custom' ? kind : `${kind}_20260101`, name: 'f' }] }),
    tool: each('custom bash text_editor memory wait computer computer_toolset browser_toolset'),
    hosted: each(
      'code_execution web_search web_fetch advisor tool_search_tool_bm25 tool_search_tool_regex mcp_toolset',
    ),
  },
  "Gemini's parts": {
    api: 'gemini',
    kinds: gemini.fieldsOf('Part').filter((field) => field !== 'thought'),
    body: (field, sample) => ({ contents: [{ parts: [{ [field]: sample }] }] }),
    text: {
      text: W,
      audioTranscription: { text: W },
      codeExecutionResult: { output: W },
      executableCode: { code: W },
      toolCall: { args: { query: W } },
      inlineData: { mimeType: 'application/json', data },
      ...each('toolResponse functionResponse', { response: { found: W } }),
    },
    medium: { inlineData: { mimeType: 'application/pdf', data } },
    call: each('functionCall'),
    nothing: each('thoughtSignature mediaResolution mediaProcessing videoMetadata partMetadata speechMetadata'),
    unreadable: { fileData: { fileUri: 'https://example.com/a' }, inlineData: { mimeType: 'video/mp4', data } },
  },
  "Gemini's tools": {
    api: 'gemini',
    kinds: gemini.fieldsOf('Tool'),
    body: (field, sample) => ({ contents: [{ parts: [{ text: 'Hi' }] }], tools: [{ [field]: sample }] }),
    tool: { functionDeclarations: [{ name: 'f' }], computerUse: {} },
    hosted: each(
      'retrieval googleMaps mcpServers codeExecution enterpriseWebSearch exaAiSearch googleSearch googleSearchRetrieval parallelAiSearch urlContext fileSearch',
    ),
  },
};

const sentTo = (api, request) => viaJson(CODECS[api].writeRequest(translate(request, CODECS[api]).request, 'm'));

describe.each(Object.entries(PLACES))('%s', (_, { api, kinds, body, ...byReading }) => {
  const samples = Object.entries(byReading).flatMap(([reading, some]) =>
    Object.entries(some).map(([kind, sample]) => [kind, reading, sample]),
  );

  test('each kind in the SDK has a sample', () => {
    expect([...new Set(samples.map(([kind]) => kind))].sort()).toEqual([...new Set(kinds)].sort());
  });

  test.each(samples)('%s is read as %s', (kind, reading, sample) => {
    const request = readAs(api, body(kind, sample));
    expect(readingOf(request)).toBe(reading);
    const isPortable = reading === 'text' && !['thinking', 'reasoning'].includes(kind);
    for (const other of isPortable ? APIS : [])
      expect(JSON.stringify(sentTo(other, request))).toMatch(new RegExp(`${W}|${data}`));
  });
});

test.each([
  ['responses', { input: [{ type: 'additional_tools', role: 'developer', tools: [FUNCTION] }, ...HI] }],
  ['messages', inMessages([text, { type: 'tool_addition', tool: { definition: { name: 'added' } } }])],
])('%s: a tool within a message stays there, and any other API gets it in its list', (api, body) => {
  const request = readAs(api, body);
  expect(sentTo(api, request)).toEqual({ ...body, model: 'm' });
  expect(sentTo('chat', request).tools.map((tool) => tool.function.name)).toEqual(['added']);
});
