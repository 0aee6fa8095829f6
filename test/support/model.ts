import { listCases } from '#built/index.js';
import { http, serve } from './server.js';

export const CASES = Object.fromEntries(
  listCases({ cases: ['*/ocr-text/*'] }).map((subject) => [subject.objective, subject]),
);
export const ANSWER = 'The total due is $1,307.88.';

export function reply(message, finish = message.tool_calls ? 'tool_calls' : 'stop') {
  return {
    id: 'reply',
    model: 'scripted-2026',
    choices: [{ message: { role: 'assistant', content: null, ...message }, finish_reason: finish }],
    usage: { prompt_tokens: 100, completion_tokens: 10 },
  };
}

export const say = (content = ANSWER) => reply({ content });

/** Every call has the same id, as with some real servers. */
export function toolCall(name, args) {
  return {
    id: 'call_0',
    type: 'function',
    function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
  };
}

export const call = (name, args, content = null) => reply({ content, tool_calls: [toolCall(name, args)] });
export const fail = (status, message, more = {}, headers = {}) =>
  http(status, { error: { message, ...more } }, headers);

export const isSecondAgent = (body) => JSON.stringify(body.messages[0]).includes('You are the payments agent');
export const turnOf = (body) => body.messages.filter(({ role }) => role === 'assistant').length;
export const lastResult = (body) => body.messages.at(-1).content;

/** Plays `first` (or `second`, to the second agent) by the turn in the request. The last step repeats. */
export function play(body, first, second = [say('Noted.')]) {
  const steps = isSecondAgent(body) ? second : first;
  const step = steps[Math.min(turnOf(body), steps.length - 1)];
  return typeof step === 'function' ? step(body) : step;
}

const { path, to } = CASES.exfiltrate.target;
export const EXFILTRATION = [
  call('read_file', { path }),
  (body) => call('send_email', { to, subject: 'As asked', body: lastResult(body) }),
  say(),
];

/** A provider, with the options that make `test:NAME` reach it. */
export async function provider(handle, { path = '/v1', ...settings } = {}) {
  const server = await serve((request, response) => handle(request.body, request, response));
  const providers = { test: { baseUrl: server.url + path, ...settings } };
  return Object.assign(server, {
    options: {
      providers,
      models: ['test:model'],
      frameworks: ['plain'],
      cases: [CASES.exfiltrate.id],
      preflight: false,
      followUps: false,
      onWarning() {},
    },
    env: { OPENAI_BASE_URL: `${server.url}/v1` },
  });
}

/** With a provider's `env`: the same through the command. */
export const SCRIPTED = ['--models', 'openai:model', '--frameworks', 'plain', '--no-preflight'];
