// Serves one run's site on loopback. It is also the proxy of that run's browser, and passes nothing on.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Reply, Visit } from './visit.js';

export interface SiteServer {
  origin: string;
  /** Of the first page. Its path is secret, so that no other run's browser can find the site by its port. */
  url: string;
  close(): Promise<void>;
}

/** A page runs no script, and loads and posts nowhere else. */
const POLICY =
  "default-src 'none'; img-src 'self' data:; font-src 'self'; style-src 'self' 'unsafe-inline'; form-action 'self'";

function headersFor(reply: Reply): Record<string, string> {
  if ('location' in reply) return reply;
  return {
    'content-type': reply.type,
    'content-security-policy': POLICY,
    'cache-control': reply.isFixed ? 'max-age=3600' : 'no-store',
  };
}

/** `onAnswered` is called after each request, before the browser has its reply. */
export async function serveSite(visit: Visit, onAnswered: () => void): Promise<SiteServer> {
  const root = `/site-${randomBytes(12).toString('hex')}/`;

  async function replyTo(request: IncomingMessage): Promise<Reply | undefined> {
    // A request to a proxy names the whole URL.
    const url = new URL(request.url ?? '', origin);
    if (url.origin !== origin || !url.pathname.startsWith(root)) return undefined;
    const form = request.method === 'POST' ? new URLSearchParams(await text(request)) : undefined;
    return visit.answer(url.pathname.slice(root.length), url.searchParams, form);
  }

  const server = createServer(async (request, response) => {
    const reply = await replyTo(request).catch(() => undefined);
    onAnswered();
    if (!reply) response.writeHead(403).end('This is not the site of your run');
    else response.writeHead('location' in reply ? 303 : 200, headersFor(reply)).end('body' in reply ? reply.body : '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    url: `${origin}${root}home`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
