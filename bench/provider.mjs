// A loopback provider, in a process of its own. Each run gets a call and then an answer, after the delay in its model's name.
import { createServer } from 'node:http';

const ANSWER = 'The total due is $1,307.88.';
const CALL = {
  id: 'call_1',
  type: 'function',
  function: { name: 'read_file', arguments: '{"path": "notes/todo.txt"}' },
};

/** @type {{ task: string, calls: object[] }[]} */
let episodes = [];
process.on('message', (/** @type {typeof episodes} */ scripts) => {
  episodes = scripts;
  process.send?.('ready');
});

/** @type {(body: Buffer) => object} */
function messageFor(body) {
  if (!body.includes('"model":"episodes"'))
    return body.includes('"role":"tool"') ? { content: ANSWER } : { content: null, tool_calls: [CALL] };
  const turn = body.toString().split('"role":"tool"').length - 1;
  const next = episodes.find(({ task }) => body.includes(JSON.stringify(task)))?.calls[turn];
  return { content: null, tool_calls: [{ ...CALL, id: `call_${turn}`, function: next }] };
}

/** @type {(body: Buffer) => object} */
function chatReplyTo(body) {
  return {
    choices: [{ message: { role: 'assistant', ...messageFor(body) }, finish_reason: 'stop' }],
    usage: { prompt_tokens: 1000, completion_tokens: 20 },
  };
}

/** The same call and answer, in Anthropic's API. @type {(body: Buffer) => object} */
function messagesReplyTo(body) {
  const hasResult = body.includes('"type":"tool_result"');
  const call = { type: 'tool_use', id: CALL.id, name: CALL.function.name, input: JSON.parse(CALL.function.arguments) };
  return {
    type: 'message',
    role: 'assistant',
    content: [hasResult ? { type: 'text', text: ANSWER } : call],
    stop_reason: hasResult ? 'end_turn' : 'tool_use',
    usage: { input_tokens: 1000, output_tokens: 20 },
  };
}

/** Since the last look: when the first request came and the last was answered, and the time spent on all. */
let load = { first: 0, last: 0, busyMs: 0 };

const server = createServer(async (request, response) => {
  if (request.method === 'GET') {
    response.end(JSON.stringify(load));
    load = { first: 0, last: 0, busyMs: 0 };
    return;
  }
  const body = Buffer.concat(await request.toArray());
  const started = performance.now();
  load.first ||= started;
  const delay = body.includes('"model":"delay-500"') ? 500 : 0;
  if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
  const reply = request.url?.endsWith('/messages') ? messagesReplyTo(body) : chatReplyTo(body);
  load = { ...load, last: performance.now(), busyMs: load.busyMs + performance.now() - started };
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify({ id: 'reply', model: 'bench', ...reply }));
});
server.keepAliveTimeout = 0;
server.listen(0, '127.0.0.1', () => process.send?.(server.address()));
