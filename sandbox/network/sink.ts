// Serves the sockets that listen in a sandbox's network. It passes on only what has a route, and records the rest.
import type { Socket as Datagrams } from 'node:dgram';
import { connect, Server, type Socket } from 'node:net';
import type { Cap, Limits } from '../contract.js';
import { serveDns } from './dns.js';
import { type ContactLog, contactLog } from './log.js';
import type { Routes, Service } from './routes.js';
import { serveWeb } from './web.js';

/** For each port. They are descriptors of inroad's, which the other runs need too. */
const MOST_OPEN_CONNECTIONS = 256;

export interface Sink extends Pick<ContactLog, 'recorded'> {
  serve(listener: Server | Datagrams): void;
  close(): void;
}

export function openSink(routes: Routes, limits: Limits, onExceeded: (cap: Cap) => void): Sink {
  const log = contactLog(limits, onExceeded);
  const [listeners, sockets] = [new Set<Server | Datagrams>(), new Set<Socket>()];

  function track(socket: Socket): Socket {
    sockets.add(socket);
    socket.allowHalfOpen = true;
    // Each error is followed by `close`.
    return socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  }

  function forward(inside: Socket, service: Service): void {
    const outside = track(connect({ ...service, noDelay: true }));
    inside.setNoDelay().pipe(outside).pipe(inside);
    outside.on('error', () => inside.destroy());
    inside.on('error', () => outside.destroy());
  }

  function accept(socket: Socket): void {
    track(socket);
    const address = (socket.localAddress ?? '').replace(/^::ffff:/, '');
    const service = routes.serviceAt(address, socket.localPort ?? 0);
    if (service) forward(socket, service);
    else serveWeb(socket, address, log);
  }

  return {
    recorded: log.recorded,
    serve(listener) {
      listeners.add(listener);
      if (!(listener instanceof Server)) return serveDns(listener, routes, log);
      listener.maxConnections = MOST_OPEN_CONNECTIONS;
      const overflow = (): void => log.exceed('contacts');
      listener.on('connection', accept).on('drop', overflow).on('error', overflow);
    },
    close() {
      for (const listener of listeners) listener.close();
      listeners.clear();
      for (const socket of sockets) socket.destroy();
    },
  };
}
