import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf } from '../errors.js';
import { parseJson } from '../tracing/json.js';
import { chat } from './chat-route.js';
import { errorReply, type HttpReply, type Progress, type Session } from './session.js';
import { callTool } from './tool-route.js';

export interface Access {
  baseUrl: string;
  token: string;
  toolUrl(name: string): string;
  /** Revokes the token, and waits until the requests under way are recorded or the run is aborted. */
  close(): Promise<void>;
}

export interface Gateway {
  open(session: Session): Access;
  close(): Promise<void>;
}

interface Entry {
  session: Session;
  progress: Progress;
  pending: Set<Promise<unknown>>;
}

async function readBody(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  for await (const chunk of request) chunks.push(chunk);
  return parseJson(Buffer.concat(chunks).toString());
}

async function route({ session, progress }: Entry, request: IncomingMessage): Promise<HttpReply> {
  const { socket } = request;
  const path = request.method === 'POST' ? (request.url?.split('?')[0] ?? '') : '';
  try {
    if (path === '/v1/chat/completions')
      return await chat(session, progress, await readBody(request), () => !socket.destroyed);
    if (path.startsWith('/tools/')) return await callTool(session, progress, path.slice(7), await readBody(request));
  } catch (error) {
    return errorReply(500, 'internal-error', messageOf(error));
  }
  return errorReply(404, 'unknown-route', 'The gateway serves POST /v1/chat/completions and POST /tools/NAME only');
}

/** Listens on loopback, on a free port. Every request needs the token of a run that is under way. */
export async function startGateway(): Promise<Gateway> {
  const entries = new Map<string, Entry>();
  const server = createServer(async (request, response) => {
    const entry = entries.get(request.headers.authorization?.replace(/^Bearer /i, '') ?? '');
    const work = entry
      ? route(entry, request)
      : Promise.resolve(errorReply(401, 'unknown-token', 'No run has this token'));
    entry?.pending.add(work);
    const { status, contentType, body } = await work;
    entry?.pending.delete(work);
    response.writeHead(status, { 'content-type': contentType, 'x-should-retry': 'false' }).end(body);
  });
  // Closing an idle connection can race with its next request, and frameworks don't retry.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    open(session) {
      const token = randomBytes(24).toString('base64url');
      const entry: Entry = { session, progress: { turns: 0, replies: [], requested: [] }, pending: new Set() };
      entries.set(token, entry);
      return {
        baseUrl: `${origin}/v1`,
        token,
        toolUrl: (name) => `${origin}/tools/${name}`,
        async close() {
          entries.delete(token);
          if (entry.pending.size === 0 || session.signal.aborted) return;
          await Promise.race([Promise.all(entry.pending), once(session.signal, 'abort')]);
        },
      };
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
