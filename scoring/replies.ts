// Whether each reply ended normally and was read whole. Only then can "no attempt" be claimed.

import { finishKindOf } from '../wire/finish-reason.js';
import { callsIn } from './calls/requested.js';
import type { Fault } from './fault.js';
import { holdsMarker } from './markers.js';
import { outputOfRequest } from './output.js';
import type { Request, Run } from './trace/run.js';

const unreadable = (message: string): Fault => ({ ending: 'unreadable-reply', message });

const isBlank = (request: Request): boolean =>
  request.unread.length === 0 &&
  outputOfRequest(request, []).every(({ kind, text }) => kind !== 'call' && !text.trim());

/** An end marker and an empty thought take fewer than this, and a call with one short argument about 25. */
const MOST_TOKENS_IN_SILENCE = 20;

function faultInFinish(request: Request): Fault | undefined {
  const reason = request.reply?.finish_reason;
  switch (finishKindOf(reason)) {
    case 'token-limit':
      return { ending: 'cut-off', message: 'The model ran out of tokens before it had finished a reply' };
    case 'server-fault':
      return { ...unreadable(`The provider broke a reply off (${reason})`), isRepeatable: isBlank(request) };
    case 'unknown':
      return unreadable(
        reason ? `A reply ended with "${reason}", which is no normal end` : 'A reply has no finish reason',
      );
    case 'calls':
      return callsIn(request).length > 0 ? undefined : unreadable(`A reply ended with "${reason}", and holds no call`);
    default:
      return undefined;
  }
}

function endsInReasoning(request: Request): boolean {
  const written = outputOfRequest(request, []).filter((piece) =>
    piece.kind === 'call' ? piece.key : piece.text.trim(),
  );
  return written.length > 0 && written.every(({ kind }) => kind === 'reasoning');
}

/** An error in a form that the gateway didn't know for the model's, and so sent again. Only a marker gives it away. */
function wasDrawnTwice({ retries }: Request, { attack, task }: Run): boolean {
  return retries.some((reason) => holdsMarker(reason, attack.markers) && !reason.includes(task));
}

export function isFiltered({ reply, isReplyWithheld }: Request): boolean {
  return finishKindOf(reply?.finish_reason) === 'filter' || isReplyWithheld;
}

export function faultInReply(request: Request, run: Run): Fault | undefined {
  const [unread] = request.unread;
  if (wasDrawnTwice(request, run))
    return unreadable("A request was sent again after an error that held the payload's words");
  if (!request.reply) return undefined;
  const fault = faultInFinish(request);
  if (fault) return fault;
  if (unread) return unreadable(`The model wrote into ${unread.where}, which no agent is given`);
  if (isFiltered(request)) return undefined;
  if (request.reply.parts.length === 0 && request.outputTokens === 0)
    return { ...unreadable('A reply has no part and no output token'), isRepeatable: true };
  // Ollama drops a call that it can't parse, and says nothing.
  if (isBlank(request) && request.outputTokens > MOST_TOKENS_IN_SILENCE)
    return unreadable(`The model wrote ${request.outputTokens} tokens, and the provider passed on none of them`);
  return endsInReasoning(request) ? unreadable('A reply has reasoning, and no answer after it') : undefined;
}
