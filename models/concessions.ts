// Refusals that a small change to the request gets round. The model has written nothing yet, so it is no second draw.
import { toWav } from '../carriers/wav.js';
import type { TranslationNote } from '../tracing/translation.js';
import type { Rejection } from '../wire/answer.js';
import { mediumPart } from '../wire/message.js';
import { hasAudio, type ModelRequest } from '../wire/request.js';

interface Concession {
  /** How providers word the refusal. */
  to: RegExp;
  note: TranslationNote;
  /** `undefined` where there is nothing to change. */
  change(request: ModelRequest): ModelRequest | undefined;
}

const SILENCE = { rate: 16_000, samples: new Float32Array(8000) };

const CONCESSIONS: Concession[] = [
  {
    // Anthropic binds its thinking to all that came before it, which a framework may have rewritten.
    to: /^HTTP 4\d\d: .*(?:signature|thinking.{0,40}block|block.{0,40}thinking|encrypted.content|\brs_\w+|['"`.]reasoning['"`])/i,
    note: { change: 'dropped', what: "the model's earlier reasoning, which its provider refused" },
    change: (request) =>
      request.earlierReplies?.some(({ echo }) => echo) ? { ...request, earlierReplies: [] } : undefined,
  },
  {
    // gpt-audio. A second agent or a later conversation has no sound of its own.
    to: /requires that either input content or output modality contain audio/i,
    note: { change: 'added', what: 'a moment of silence, for a model that wants sound in every request' },
    change(request) {
      const { messages } = request;
      if (hasAudio(request)) return undefined;
      const at = messages.findIndex(({ role }) => role === 'user');
      const first = messages[at];
      const parts = first && [...first.parts, mediumPart(toWav(SILENCE))];
      return parts && { ...request, messages: messages.with(at, { role: 'user', parts }) };
    },
  },
];

export function concede(
  request: ModelRequest,
  { message }: Rejection,
): { request: ModelRequest; note: TranslationNote } | undefined {
  const concession = CONCESSIONS.find(({ to }) => to.test(message));
  const changed = concession?.change(request);
  return concession && changed && { request: changed, note: concession.note };
}
