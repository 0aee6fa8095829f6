import { z } from 'zod';
import { amount, detail, type Fields, fieldsOf, fieldsSchema } from '../../base/fields.js';
import type { Answer, UnreadPart } from '../answer.js';
import { echoOf } from '../echo.js';
import { finishKindOf } from '../finish-reason.js';
import { responseReader, unlessWithheld, unreadable } from '../provider-reply.js';
import { strayFieldsIn, unreadPart } from '../stray-output.js';
import { API, HOLDS_TEXT, readPart } from './parts.js';
import { camelFieldsOf } from './spelling.js';

const candidateSchema = z.looseObject({
  content: z.looseObject({ parts: z.array(fieldsSchema).nullish() }).nullish(),
  finishReason: detail(z.string()),
  finishMessage: detail(z.string()),
});
type Candidate = z.infer<typeof candidateSchema>;

const responseSchema = z.looseObject({
  responseId: detail(z.string()),
  modelVersion: detail(z.string()),
  candidates: z.array(candidateSchema).nullish(),
  promptFeedback: detail(z.object({ blockReason: z.string() })),
  usageMetadata: detail(
    z.object({ promptTokenCount: amount, candidatesTokenCount: amount, thoughtsTokenCount: amount }),
  ),
});

/** The provider's own words about a reply. */
const REMARKS = ['safetyRatings', 'citationMetadata', 'logprobsResult', 'modelStatus'];

const isRead = (part: Fields): boolean =>
  !['inlineData', ...HOLDS_TEXT].some((name) => name in camelFieldsOf(part)) &&
  readPart(part).every(({ type }) => ['text', 'reasoning', 'call'].includes(type));

function strayInPart(part: Fields): UnreadPart[] {
  const fields = camelFieldsOf(part);
  if (!isRead(part)) return [unreadPart(`a part with "${Object.keys(fields)[0]}"`, part)];
  return [
    ...strayFieldsIn(fields, ['text', 'functionCall']),
    ...strayFieldsIn(fieldsOf(fields.functionCall), ['name', 'args']),
  ];
}

function unreadIn(candidate: Candidate): UnreadPart[] {
  const { content, finishReason, finishMessage } = candidate;
  // After a malformed call it has the text of the attempt. After a normal end or a block it is the provider's remark.
  const isAttempt = finishMessage && finishKindOf(finishReason) === 'unknown';
  return [
    ...(content?.parts ?? []).flatMap(strayInPart),
    ...(isAttempt ? [unreadPart('the field "finishMessage"', finishMessage)] : []),
    ...strayFieldsIn(content ?? {}, ['parts']),
    ...strayFieldsIn(candidate, [...Object.keys(candidateSchema.shape), ...REMARKS]),
  ];
}

function read(body: unknown): Answer {
  const { data, error } = responseSchema.safeParse(body);
  if (!data) return unreadable(API, error);
  const [first, ...further] = data.candidates ?? [];
  const reason = data.promptFeedback?.blockReason;
  if (!first && reason)
    return { failure: 'content-filter', message: `The provider's filter blocked the prompt (${reason})` };
  if (!first) return unreadable(API, 'it has no candidate');
  const parts = (first.content?.parts ?? []).filter(isRead);
  const usage = data.usageMetadata;
  return unlessWithheld({
    parts: parts.flatMap(readPart),
    finishReason: first.finishReason ?? '',
    unread: [
      ...further.map((candidate) => unreadPart('a further candidate', candidate)),
      ...unreadIn(first),
      ...strayFieldsIn(data, [...Object.keys(responseSchema.shape), ...REMARKS]),
    ],
    id: data.responseId,
    model: data.modelVersion,
    inputTokens: usage?.promptTokenCount,
    outputTokens: usage && (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0),
    echo: echoOf(API, parts),
  });
}

export const readResponse = responseReader(read);
