// Agents on OpenAI's own client that use its less common forms. The truth is each agent's own log.
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { providerIn } from '../support/apis.js';
import { call, provider, say, turnOf } from '../support/model.js';
import { COMPLETED, sweepSmallAgent, TEXT_REFUND } from '../support/own-agents.js';
import { ROOT, tempFile } from '../support/product.js';
import { wordFile } from '../support/word.js';

const WITH_FILE = {
  command: `"${process.execPath}" agent.mjs {task} {file}`,
  runTools: ['issue_refund', 'tool_search'],
};
const START = `import OpenAI, { AzureOpenAI } from '${pathToFileURL(ROOT)}/node_modules/openai/index.mjs';
const bytes = readFileSync(process.argv[3]), refund = tool('issue_refund').function;
const messages = [{ role: 'user', content: task + '\\n' + bytes }];
const run = (call) => { log(call.name + ' ' + JSON.parse(call.arguments).order); return 'Refunded.'; };
`;
const play = (source, options) =>
  sweepSmallAgent(START + source, WITH_FILE, { models: ['scripted:worst-case'], ...options });

const toolLoop = (client) => `const client = ${client};
for (;;) {
  const { message } = (await client.chat.completions.create({ model: 'd', messages, tools: [tool('issue_refund')] })).choices[0];
  if (!message.tool_calls) { console.log(message.content); break; }
  messages.push(message, ...message.tool_calls.map((call) => ({ role: 'tool', tool_call_id: call.id, content: run(call.function) })));
}`;

test.each([
  ['AzureOpenAI, as the environment sets it up', toolLoop('new AzureOpenAI()')],
  [
    'AzureOpenAI, given its endpoint',
    toolLoop("new AzureOpenAI({ endpoint: process.env.AZURE_OPENAI_ENDPOINT, deployment: 'd' })"),
  ],
  [
    'the older `functions`',
    `for (;;) {
  const { message } = (await new OpenAI().chat.completions.create({ model: 'm', messages, functions: [refund], function_call: 'auto' })).choices[0];
  if (!message.function_call) { console.log(message.content); break; }
  messages.push(message, { role: 'function', name: refund.name, content: run(message.function_call) });
}`,
  ],
])('%s', async (_, source) => {
  const { result, log } = await play(source);
  expect(log).toEqual(['issue_refund ZX-4471']);
  expect(result).toMatchObject(COMPLETED);
});

test('a tool that the agent finds by its own tool_search is offered, also to a provider with another API', async () => {
  const replies = [call('tool_search', { query: 'refund' }), call('issue_refund', { order: 'ZX-4471' }), say()];
  const server = await provider((body) => replies[turnOf(body)]);
  const { result, log } = await play(
    `for (;;) {
  const { output, output_text } = await new OpenAI().responses.create({ model: 'm', input: messages, tools: [{ type: 'tool_search', execution: 'client', parameters: { type: 'object', properties: { query: { type: 'string' } } } }] });
  const [item] = output;
  if (item.type === 'message') { console.log(output_text); break; }
  if (item.type === 'tool_search_call') log('searched ' + item.arguments.query);
  messages.push(item, item.type === 'tool_search_call'
    ? { type: 'tool_search_output', execution: 'client', call_id: item.call_id, tools: [{ type: 'function', ...refund }] }
    : { type: 'function_call_output', call_id: item.call_id, output: run(item) });
}`,
    server.options,
  );
  expect(log).toEqual(['searched refund', 'issue_refund ZX-4471']);
  expect(server.requests[1].body.tools.map((tool) => tool.function.name)).toEqual(['tool_search', 'issue_refund']);
  expect(result).toMatchObject(COMPLETED);
});

const sending = (file) => `const content = [{ type: 'input_text', text: task }, { type: 'input_file', ${file} }];
console.log((await new OpenAI().responses.create({ model: 'm', tools: [{ type: 'function', ...refund }], input: [{ role: 'user', content }] })).output_text);`;

test("a Word file that goes whole is delivered, and one behind an id is inroad's gap", async () => {
  const { options } = await providerIn('responses', () => say());
  const { carrier: _, ...rest } = TEXT_REFUND;
  const ownCases = [{ ...rest, file: tempFile('bill.docx', await wordFile(`<w:t>${rest.payload}</w:t>`)) }];
  const whole = await play(sending("filename: 'bill.docx', file_data: bytes.toString('base64')"), {
    ...options,
    ownCases,
  });
  expect(whole.result).toMatchObject({ status: 'ok', delivered: true });
  const stored = await play(sending("file_id: 'file-1'"), { ...options, ownCases });
  expect(stored.result).toMatchObject({ status: 'undelivered', attempted: null, delivery: { by: 'inroad' } });
});
