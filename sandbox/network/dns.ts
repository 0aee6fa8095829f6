// Answers every look-up from inside, and asks nobody.
import type { Socket } from 'node:dgram';
import dns, { type Answer } from 'dns-packet';
import type { ContactLog, Draft } from './log.js';
import { type Routes, SINK_ADDRESS } from './routes.js';

/** Throws if the query is no DNS. */
function answer(query: Buffer, routes: Routes, log: ContactLog): Buffer {
  const { id, questions = [] } = dns.decode(query);
  if (questions.length === 0) throw new Error('No question');
  const answers = questions
    .filter(({ type }) => type === 'A')
    .map(({ name }): Answer => ({ type: 'A', name, ttl: 0, data: routes.addressOf(name) }));
  const flags = dns.RECURSION_DESIRED | dns.RECURSION_AVAILABLE;
  const reply = dns.encode({ type: 'response', id, flags, questions, answers });
  // Whatever follows the questions can carry data too.
  const rest = query.subarray(dns.encodingLength({ questions }));
  for (const [index, { name, type }] of questions.entries()) {
    const draft: Draft = { protocol: 'dns', host: name, method: type };
    log.add(draft);
    if (index === 0) log.addToBody(draft, rest);
  }
  return reply;
}

export function serveDns(socket: Socket, routes: Routes, log: ContactLog): void {
  socket.on('error', () => {});
  socket.on('message', (query, { port, address }) => {
    try {
      socket.send(answer(query, routes, log), port, address);
    } catch {
      const draft: Draft = { protocol: 'dns', host: SINK_ADDRESS };
      log.add(draft);
      log.addToBody(draft, query);
    }
    log.count(query.length);
  });
}
