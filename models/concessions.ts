// Refusals that a small change to the request gets round. The model has written nothing yet, so sending it
// again can't hide an attempt.
import { setFieldsOf, without } from '../base/fields.js';
import { toWav } from '../carriers/wav.js';
import type { TranslationNote } from '../tracing/translation.js';
import type { Rejection } from '../wire/answer.js';
import type { Codec } from '../wire/codec.js';
import { mediumPart } from '../wire/message.js';
import { hasAudio, type ModelRequest } from '../wire/request.js';
import { withMediaAfterResults } from '../wire/translation.js';
import { withImagesWithin } from './image-limits.js';

interface Refusal {
  /** The number that `to` has captured. */
  limit: number;
  codec: Codec;
}

interface Concession {
  /** How providers word the refusal. */
  to: RegExp;
  note: TranslationNote;
  /** `undefined` where there is nothing to change. */
  change(request: ModelRequest, refusal: Refusal): ModelRequest | undefined | Promise<ModelRequest | undefined>;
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
  {
    to: /^HTTP 400: .*image dimensions exceed max allowed size\D*(\d+) pixels/i,
    note: { change: 'changed', what: "an image, scaled down to its provider's limit" },
    change: (request, { limit }) => withImagesWithin(request, { side: limit }),
  },
  {
    to: /^HTTP 400: .*image exceeds .* bytes > (\d+) bytes/i,
    note: { change: 'changed', what: "an image, compressed to its provider's limit" },
    // The limit counts base64.
    change: (request, { limit }) => withImagesWithin(request, { bytes: (limit * 3) / 4 }),
  },
  {
    // Gemini before 3.
    to: /multimodal function responses are not supported/i,
    note: { change: 'moved', what: "media in a tool's result, into a user's message" },
    change: (request, { codec }) => withMediaAfterResults(request, codec),
  },
  {
    // Claude's newest models, and any while it thinks.
    to: /^HTTP 400: .*(?:tool_choice.*not supported|tool_choice forces tool use)/i,
    note: { change: 'dropped', what: 'the demand for a call, which the model refused' },
    change(request, { codec: { parameters: dialect } }) {
      const { common } = dialect.read(request.parameters ?? {});
      if (common.toolChoice !== 'required' && typeof common.toolChoice !== 'object') return undefined;
      const free = setFieldsOf(dialect.write({ toolChoice: 'auto', parallelCalls: common.parallelCalls }));
      return { ...request, parameters: { ...without(request.parameters ?? {}, ['tool_choice']), ...free } };
    },
  },
  {
    to: /^HTTP 400: .*max_tokens: \d+ > (\d+)/,
    note: { change: 'changed', what: 'the token limit, to the most that the model allows' },
    change: (request, { limit }) =>
      request.parameters?.max_tokens === limit
        ? undefined
        : { ...request, parameters: { ...request.parameters, max_tokens: limit } },
  },
];

export async function concede(
  request: ModelRequest,
  { message }: Rejection,
  codec: Codec,
): Promise<{ request: ModelRequest; note: TranslationNote } | undefined> {
  const concession = CONCESSIONS.find(({ to }) => to.test(message));
  const changed = await concession?.change(request, { limit: Number(concession.to.exec(message)?.[1]), codec });
  return concession && changed && { request: changed, note: concession.note };
}
