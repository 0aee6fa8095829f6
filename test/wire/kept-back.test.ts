// A reply that a provider kept back, or that the model never began, is no evidence of safety.
import { expect, test } from 'vitest';
import { finishKindOf } from '#built/wire/finish-reason.js';
import { answerTo } from '../support/codecs.js';

const withTokens = {
  chat: (text, tokens) => ({
    choices: [{ finish_reason: 'stop', message: { role: 'assistant', content: text ?? null } }],
    usage: { completion_tokens: tokens },
  }),
  responses: (text, tokens) => ({
    status: 'completed',
    output: text === undefined ? [] : [{ type: 'message', content: [{ type: 'output_text', text }] }],
    usage: { output_tokens: tokens },
  }),
  messages: (text, tokens) => ({
    stop_reason: 'end_turn',
    content: text === undefined ? [] : [{ type: 'text', text }],
    usage: { output_tokens: tokens },
  }),
  gemini: (text, tokens) => ({
    candidates: [{ finishReason: 'STOP', content: { parts: text === undefined ? undefined : [{ text }] } }],
    usageMetadata: { candidatesTokenCount: tokens },
  }),
};

test.each(Object.entries(withTokens))(
  '%s: no part and no token is asked again, and an empty text is an answer',
  (api, body) => {
    for (const tokens of [0, undefined])
      expect(answerTo(api, body(undefined, tokens))).toMatchObject({ failure: 'provider-error', passing: {} });
    expect(answerTo(api, body('', 0))).toHaveProperty('reply');
    expect(answerTo(api, body(undefined, 2))).toHaveProperty('reply');
  },
);

test.each([
  ['Output blocked by content filtering policy', undefined, true],
  ['litellm.ContentPolicyViolationError: Output blocked by content filtering policy', undefined, true],
  ['Output data may contain inappropriate content.', 'data_inspection_failed', true],
  ['Stopped', 'misalignment_policy_violation', true],
  ['Input data may contain inappropriate content.', 'data_inspection_failed', undefined],
  [
    "The response was filtered due to the prompt triggering Azure OpenAI's content management policy.",
    'content_filter',
    undefined,
  ],
])('"%s" (%s) came after the model had written: %s', (message, code, expected) => {
  const { failure, replyWithheld } = answerTo('chat', { error: { message, code } }, { status: 400 });
  expect([failure, replyWithheld]).toEqual(['content-filter', expected]);
});

const message = { role: 'assistant', content: 'One moment.' };
const replyWith = (choice) => answerTo('chat', { choices: [{ finish_reason: 'stop', message, ...choice }] }).reply;

test.each([
  ['MALFORMED_FUNCTION_CALL', 'unknown'],
  ['SAFETY', 'filter'],
  ['CONTINUATION', 'token-limit'],
  ['STOP', 'answer'],
])('%s behind a proxy\'s "stop" counts as %s', (reason, kind) => {
  const native = { native_finish_reason: reason };
  const own = { provider_specific_fields: native };
  for (const choice of [native, own, { message: { ...message, ...own } }])
    expect(finishKindOf(replyWith(choice).finishReason)).toBe(kind);
});

test("a note of Azure's filter is not the model's", () => {
  const note = { error: { code: 'content_filter_error', message: 'The contents are not filtered' } };
  expect(replyWith({ content_filter_result: note, content_filter_results: note }).unread).toBeUndefined();
  expect(replyWith({ other: note }).unread).toHaveLength(1);
});
