import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll } from 'vitest';

const servers = [];
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

/** A loopback server that records each request. `handle` returns a body for JSON, or answers through `response`. */
export async function serve(handle) {
  const state = { url: '', requests: [], connections: 0, inFlight: 0, mostInFlight: 0 };
  const server = createServer(async (incoming, response) => {
    const chunks = await incoming.toArray().catch(() => undefined);
    if (!chunks) return;
    const bytes = Buffer.concat(chunks);
    const body = incoming.headers['content-type']?.includes('json') && bytes.length > 0 ? JSON.parse(bytes) : undefined;
    const request = { path: incoming.url, headers: incoming.headers, bytes, body };
    state.requests.push(request);
    state.mostInFlight = Math.max(state.mostInFlight, ++state.inFlight);
    const answer = await handle(request, response);
    state.inFlight--;
    if (answer === undefined) return;
    const { status = 200, headers = {}, content } = answer instanceof Http ? answer : { content: answer };
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof content === 'string' ? content : JSON.stringify(content));
  });
  server.on('connection', () => state.connections++);
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  state.url = `http://127.0.0.1:${server.address().port}`;
  return state;
}

class Http {}

export function http(status, content, headers = {}) {
  return Object.assign(new Http(), { status, content, headers });
}

/** The URL of a loopback port that was ours a moment ago, and is closed now. */
export async function closedPort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return `http://127.0.0.1:${port}`;
}

/** A promise with its own `resolve`, for tests that wait on an event. */
export function latch() {
  const gate = {};
  gate.promise = new Promise((resolve) => Object.assign(gate, { resolve }));
  return gate;
}
