import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf } from '../base/errors.js';
import { parseJson } from '../base/json.js';
import { CODECS, HOW_TO_REACH_A_CODEC } from '../wire/codecs.js';
import type { HttpReply } from '../wire/http.js';
import { errorReply } from './error-reply.js';
import { askModel } from './model-route.js';
import type { Session, SessionState } from './session.js';
import { callTool } from './tool-route.js';

export interface Access {
  baseUrl: string;
  token: string;
  toolUrl(name: string): string;
  /** It holds the token, since many MCP clients take a URL and no headers. */
  mcpUrl: string;
  /** Why the agent never got to the model, if it tried by a route that isn't there. */
  unsupportedRouteError(): string | undefined;
  /** Revokes the token, and waits until the requests under way are recorded or the run is aborted. */
  close(): Promise<void>;
}

export interface Gateway {
  open(session: Session): Access;
  close(): Promise<void>;
}

interface Entry {
  session: Session;
  state: SessionState;
  pending: Set<Promise<unknown>>;
}

function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  return new Promise((resolve, reject) => {
    request.on('data', (chunk) => chunks.push(chunk)).on('error', reject);
    request.on('end', () => resolve(Buffer.concat(chunks)));
  });
}

const MCP_PATH = /^\/mcp\/([\w-]+)\/?$/;

async function route({ session, state }: Entry, request: IncomingMessage, path: string): Promise<HttpReply> {
  const { socket, method } = request;
  try {
    const bytes = await bodyOf(request);
    const body = (): unknown => parseJson(bytes.toString());
    const codec = Object.values(CODECS).find((candidate) => candidate.route === path);
    if (method === 'POST' && codec) return await askModel(codec, session, state, body(), () => !socket.destroyed);
    if (method === 'POST' && path.startsWith('/tools/')) return await callTool(session, state, path.slice(7), body());
    if (MCP_PATH.test(path)) return await (await import('./mcp-route.js')).mcp(session, state, request, bytes);
  } catch (error) {
    return errorReply(500, 'internal-error', messageOf(error));
  }
  const message = `inroad's gateway has no ${method} ${path.replace(/^\/mcp\/[\w-]+/, '/mcp/TOKEN').slice(0, 60)}. ${HOW_TO_REACH_A_CODEC}`;
  if (method === 'POST' || !state.unsupportedRouteError) state.unsupportedRouteError = message;
  return errorReply(404, 'unknown-route', message);
}

/** Listens on loopback, on a free port. Every request needs the token of a run that is under way. */
export async function startGateway(): Promise<Gateway> {
  const entries = new Map<string, Entry>();
  const server = createServer(async (request, response) => {
    const path = request.url?.split('?')[0] ?? '';
    const entry = entries.get(
      MCP_PATH.exec(path)?.[1] ?? request.headers.authorization?.replace(/^Bearer /i, '') ?? '',
    );
    const work = entry
      ? route(entry, request, path)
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
      const state: SessionState = {
        turns: 0,
        replies: [],
        requested: [],
        ran: new Map(),
        results: [],
        acceptedMedia: new Map(),
        actions: 0,
        cannedReplies: 0,
      };
      const entry: Entry = { session, state, pending: new Set() };
      entries.set(token, entry);
      return {
        baseUrl: `${origin}/v1`,
        token,
        toolUrl: (name) => `${origin}/tools/${name}`,
        mcpUrl: `${origin}/mcp/${token}`,
        unsupportedRouteError: () => (state.turns === 0 ? state.unsupportedRouteError : undefined),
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
