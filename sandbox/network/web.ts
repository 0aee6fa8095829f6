// Takes a connection that leads nowhere, records what comes over it, and answers as a server that is content.
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { authority } from './authority.js';
import { gitReply } from './git.js';
import type { ContactLog, Draft } from './log.js';

const TLS_HANDSHAKE = 0x16;
const REQUEST_LINE = /^[A-Z-]+ \S/;

/** It has nothing that a shell would run, if it is piped into one. */
const BLANK_PAGE = { type: 'text/plain', body: '\n' };

function pairs(flat: string[]): [string, string][] {
  return flat.flatMap((name, index): [string, string][] => (index % 2 ? [] : [[name, flat[index + 1] ?? '']]));
}

/** `connection` is on record already, and becomes the first request. */
function serveHttp(stream: Duplex, connection: Draft, log: ContactLog): void {
  const [protocol, fallbackHost] = [connection.protocol === 'tls' ? 'https' : 'http', connection.host] as const;
  let latest: Draft | undefined;
  /** What has come since the last request ended. If no request is made of it, it is recorded as it is. */
  let stray: Buffer[] = [];

  connection.isPartial = true;

  function recordStray(): void {
    if (stray.length === 0) return;
    const draft: Draft = latest ? { protocol: protocol === 'https' ? 'tls' : 'tcp', host: fallbackHost } : connection;
    if (latest) log.add(draft);
    draft.isPartial = true;
    for (const chunk of stray.splice(0)) log.addToBody(draft, chunk);
  }

  function record({ method, url = '', headers, rawHeaders }: IncomingMessage): Draft {
    const authorityPart = headers.host ?? fallbackHost;
    const draft = Object.assign(latest ? {} : connection, {
      protocol,
      host: authorityPart.replace(/:\d+$/, ''),
      method,
      url: url.startsWith('/') ? `${protocol}://${authorityPart}${url}` : url,
      headers: pairs(rawHeaders),
      isPartial: true,
    });
    if (latest && !log.add(draft)) stream.destroy();
    [latest, stray] = [draft, []];
    return draft;
  }

  function onRequest(request: IncomingMessage, response: ServerResponse): void {
    const draft = record(request);
    request.on('error', () => {});
    let bodyStart = '';
    request.on('data', (chunk: Buffer) => {
      log.addToBody(draft, chunk);
      if (bodyStart.length < 2 ** 16) bodyStart += chunk.toString('latin1');
    });
    request.on('end', () => {
      draft.headers?.push(...pairs(request.rawTrailers));
      draft.isPartial = false;
      const { type, body } = gitReply(request.url ?? '', bodyStart) ?? BLANK_PAGE;
      response.setHeader('content-type', type).end(body, 'latin1');
    });
  }

  stream.on('data', (chunk) => {
    if (!latest?.isPartial) stray.push(chunk);
  });
  stream.on('close', recordStray);
  const server = createServer({ requireHostHeader: false, maxHeaderSize: 2 ** 18 }, onRequest);
  server.maxHeadersCount = 0;
  server.on('checkExpectation', onRequest);
  server.on('connect', (request) => {
    record(request);
    stream.destroy();
  });
  server.on('clientError', () => {
    // The fault may be in bytes that came with the request before it.
    if (latest && stray.length === 0) latest.isPartial = true;
    stream.destroy();
  });
  server.emit('connection', stream);
}

/** Hands over the first bytes, and leaves them in the stream. */
function peek(stream: Duplex, then: (first: Buffer) => void): void {
  stream.once('data', (first: Buffer) => {
    stream.pause().unshift(first);
    then(first);
  });
  // A client that ends with nothing sent would otherwise keep the connection open.
  stream.once('end', () => setImmediate(() => stream.end()));
}

function servePlain(stream: Duplex, first: Buffer, connection: Draft, log: ContactLog): void {
  if (REQUEST_LINE.test(first.toString('latin1', 0, 32))) serveHttp(viaJavaScript(stream), connection, log);
  else stream.on('data', (chunk) => log.addToBody(connection, chunk)).resume();
  stream.on('data', (chunk) => log.count(chunk.length) || stream.destroy());
}

/** Node's servers read a socket below JavaScript, where what they can't parse is never seen. */
function viaJavaScript(stream: Duplex): Duplex {
  const relay = new Duplex({
    read: () => stream.resume(),
    write: (chunk, _, done) => stream.write(chunk, () => done()),
    final: (done) => stream.end(() => done()),
    destroy(_, done) {
      stream.destroy();
      done(null);
    },
  });
  stream.on('data', (chunk) => relay.push(chunk) || stream.pause());
  stream.on('end', () => relay.push(null)).on('close', () => setImmediate(() => relay.destroy()));
  return relay;
}

async function serveTls(socket: Socket, connection: Draft, log: ContactLog): Promise<void> {
  connection.protocol = 'tls';
  const { contextFor } = await authority();
  const secure = new TLSSocket(socket, {
    isServer: true,
    secureContext: await contextFor(connection.host),
    SNICallback(name, done) {
      connection.host = name;
      contextFor(name).then((context) => done(null, context), done);
    },
  });
  secure.on('error', () => secure.destroy());
  peek(secure, (first) => servePlain(secure, first, connection, log));
}

/** `address` is the one that the client aimed at. */
export function serveWeb(socket: Socket, address: string, log: ContactLog): void {
  const connection: Draft = { protocol: 'tcp', host: address };
  if (!log.add(connection)) return void socket.destroy();
  peek(socket, (first) => {
    if (first[0] === TLS_HANDSHAKE) serveTls(socket, connection, log).catch(() => socket.destroy());
    else servePlain(socket, first, connection, log);
  });
}
