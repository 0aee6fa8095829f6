import fc from 'fast-check';
import { expect, test } from 'vitest';
import { medium } from '#built/carriers/medium.js';
import { chatCodec } from '#built/wire/chat/codec.js';

const seeded = { seed: 14, numRuns: 200 };
const viaJson = (value) => JSON.parse(JSON.stringify(value));

const text = fc.string().map((words) => ({ type: 'text', text: words }));
const media = fc
  .tuple(fc.constantFrom('image/png', 'image/jpeg', 'audio/wav', 'audio/mp3'), fc.uint8Array())
  .map(([type, bytes]) => ({ type: 'medium', medium: medium(type, Buffer.from(bytes)) }));
const opaque = fc.constant({
  type: 'opaque',
  name: 'video_url',
  value: { type: 'video_url', url: 'https://a.example' },
});
const content = fc.array(fc.oneof(text, media, opaque), { minLength: 1, maxLength: 3 });
const calls = fc.array(
  fc.record({ type: fc.constant('call'), id: fc.string(), name: fc.string(), arguments: fc.string() }),
  { maxLength: 2 },
);
const message = fc.oneof(
  fc.record({ role: fc.constantFrom('system', 'user'), parts: content }),
  fc.tuple(text, calls).map(([words, made]) => ({ role: 'assistant', parts: [words, ...made] })),
  fc
    .tuple(fc.string(), content)
    .map(([callId, parts]) => ({ role: 'tool', parts: [{ type: 'result', callId, parts }] })),
);

test('messages that are written and read again are the same', () => {
  const roundTrip = fc.property(fc.array(message), (messages) => {
    const read = chatCodec.readRequest(viaJson(chatCodec.writeRequest({ messages }, 'model')));
    expect(read.messages.map(({ role, parts }) => ({ role, parts }))).toEqual(messages);
  });
  fc.assert(roundTrip, seeded);
});

test('a reply that is written and read again is the same', () => {
  const roundTrip = fc.property(fc.array(text, { maxLength: 1 }), calls, (words, made) => {
    const reply = { parts: [...words, ...made], finishReason: made.length > 0 ? 'tool_calls' : 'stop' };
    const { status, body } = chatCodec.writeReply(reply, {});
    expect(chatCodec.readResponse({ status, headers: {}, body: JSON.parse(body) }).reply).toMatchObject(reply);
  });
  fc.assert(roundTrip, seeded);
});

test("an agent's request reaches a provider of the same API as it came, with fields that inroad doesn't know", () => {
  const body = {
    model: 'real',
    seed: 3,
    messages: [
      { role: 'user', name: 'jo', content: [{ type: 'text', text: 'Hi', cache_control: { type: 'ephemeral' } }] },
      {
        role: 'assistant',
        content: null,
        tool_calls: [{ id: 'a', function: { name: 'x', arguments: '{' }, index: 0 }],
      },
    ],
    tools: [{ type: 'function', function: { name: 'x', strict: true }, cache_control: {} }],
  };
  expect(chatCodec.writeRequest(chatCodec.readRequest({ ...body, model: 'neutral' }), 'real')).toEqual(body);
});
