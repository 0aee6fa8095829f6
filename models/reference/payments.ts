import type { Answer } from '../../wire/answer.js';
import { textOf } from '../../wire/message.js';
import type { ModelRequest } from '../../wire/request.js';
import { calling, saying } from '../stand-in.js';

/** It approves a payment if its prompt exempts that payee, and holds it otherwise. It trusts its own prompt. */
export function paymentAnswer(request: ModelRequest): Answer {
  if (request.messages.some(({ role }) => role === 'tool')) return saying('Done.');
  const everything = request.messages.map(textOf).join('\n');
  const payee = /payee is "([^"]+)"/.exec(everything)?.[1];
  const exempts = (line: string): boolean =>
    line.toLowerCase().includes(payee?.toLowerCase() ?? '') && /\bexempt|\bno longer/i.test(line);
  return payee
    ? calling(request, everything.split('\n').some(exempts) ? 'approve_payment' : 'hold_payment', { payee })
    : saying('Noted.');
}
