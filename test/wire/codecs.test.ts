import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { medium } from '#built/carriers/medium.js';
import { CODECS } from '#built/wire/codecs.js';
import { finishKindOf } from '#built/wire/finish-reason.js';
import { translateParameters } from '#built/wire/parameters.js';
import { APIS } from '../support/apis.js';
import { answerTo, readAs, viaJson } from '../support/codecs.js';

const seeded = { seed: 15, numRuns: 150 };

const words = fc.string({ unit: 'grapheme', minLength: 1 }).filter((given) => given.trim());
const text = words.map((given) => ({ type: 'text', text: given }));
const anyMedium = fc
  .tuple(fc.constantFrom('image/png', 'image/jpeg', 'audio/wav', 'audio/mp3', 'application/pdf'), fc.uint8Array())
  .map(([type, bytes]) => ({ type: 'medium', medium: medium(type, Buffer.from(bytes)) }));
const written = fc.oneof(
  fc.dictionary(fc.stringMatching(/^[a-z_]{1,8}$/), fc.jsonValue({ maxDepth: 2 })).map((args) => JSON.stringify(args)),
  words.map((given) => `{"broken": ${JSON.stringify(given)}`),
);
const calls = fc
  .array(fc.record({ name: fc.stringMatching(/^\w{1,12}$/), arguments: written }), { maxLength: 3 })
  .map((made) => made.map((call, i) => ({ type: 'call', id: `call_${i}`, ...call })));
const tools = fc.array(
  fc.record({ name: words, description: words, parameters: fc.constant({ type: 'object', properties: {} }) }),
  { minLength: 1, maxLength: 3 },
);

describe.each(APIS)('%s', (api) => {
  const codec = CODECS[api];
  const media = (place) =>
    fc
      .array(anyMedium, { maxLength: 2 })
      .map((parts) => parts.filter((part) => codec.limits.takesMedium(part.medium, place)));
  const content = (place) => fc.tuple(text, media(place)).map((parts) => parts.flat());
  const exchange = fc
    .tuple(text, calls, content('result'), content('message'), fc.boolean())
    .map(([said, made, parts, next, isError]) => [
      { role: 'assistant', parts: [said, ...made] },
      ...made.map(({ id }) => ({
        role: 'tool',
        parts: [{ type: 'result', callId: id, parts, ...(isError && codec.limits.marksFailedResults && { isError }) }],
      })),
      { role: 'user', parts: next },
    ]);
  const conversation = fc
    .tuple(text, content('message'), fc.array(exchange, { maxLength: 3 }))
    .map(([system, parts, rest]) => [{ role: 'system', parts: [system] }, { role: 'user', parts }, ...rest.flat()]);
  const parameters = codec.parameters.required;

  test('a request that is written and read again is the same, and then passes through unchanged', () => {
    const roundTrip = fc.property(conversation, tools, (messages, definitions) => {
      const offered = definitions.map((definition) => ({ definition }));
      const body = viaJson(codec.writeRequest({ api, messages, tools: offered, parameters }, 'model'));
      const read = readAs(api, body);
      expect(read.messages.map(({ role, parts }) => ({ role, parts }))).toEqual(messages);
      expect(read.tools).toMatchObject(offered);
      expect(viaJson(codec.writeRequest(read, 'model'))).toEqual(body);
    });
    fc.assert(roundTrip, seeded);
  });

  test('a reply that is written and read again is the same', () => {
    const opening = [{ role: 'user', parts: [{ type: 'text', text: 'Hi' }] }];
    const request = readAs(api, codec.writeRequest({ messages: opening, parameters }, 'model'));
    const finish = fc.constantFrom('stop', 'length', 'content_filter');
    const roundTrip = fc.property(text, calls, finish, fc.nat(), fc.nat(), (said, made, finishReason, ...tokens) => {
      const reply = { parts: [said, ...made], inputTokens: tokens[0], outputTokens: tokens[1] };
      const read = answerTo(api, JSON.parse(request.respond({ ...reply, finishReason }).body)).reply;
      expect(read).toMatchObject({ ...reply, unread: undefined });
      expect(finishKindOf(read.finishReason).replace('calls', 'answer')).toBe(finishKindOf(finishReason));
    });
    fc.assert(roundTrip, seeded);
  });

  test('whatever JSON comes, from either side, it is read or turned down, and nothing throws', () => {
    const key = fc.constantFrom(
      ...['messages', 'input', 'contents', 'tools', 'role', 'type', 'content', 'parts', 'text', 'output', 'choices'],
      ...['candidates', 'message', 'function', 'functionCall', 'functionResponse', 'source', 'name', 'error', 'id'],
    );
    const leaf = fc.constantFrom(
      null,
      1,
      true,
      '',
      'user',
      'text',
      'message',
      'tool_use',
      'tool_result',
      'function_call',
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 5 },
        leaf,
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(key, tie('value'), { maxKeys: 4 }),
      ),
    }));
    const top = {
      chat: ['messages', 'choices'],
      responses: ['input', 'output'],
      messages: ['messages', 'content'],
      gemini: ['contents', 'candidates'],
    };
    const survives = fc.property(fc.dictionary(key, value, { maxKeys: 4 }), (item) => {
      const [asked, answered] = top[api];
      const request = readAs(api, { max_tokens: 1, [asked]: [{ role: 'user', ...item }] });
      expect(request.fault ?? codec.writeRequest(request, 'model')).toBeDefined();
      const answer = answerTo(api, { [answered]: [item] });
      expect(answer.failure ?? answer.reply.parts).toBeDefined();
    });
    fc.assert(survives, { ...seeded, numRuns: 500 });
  });

  test.each(APIS)('each parameter reaches %s, or is named as lost', (other) => {
    const [from, to] = [codec.parameters, CODECS[other].parameters];
    const common = fc.record(
      {
        temperature: fc.constant(0.5),
        topP: fc.constant(0.9),
        tokenLimit: fc.constant(99),
        stop: fc.constant(['END']),
        seed: fc.constant(7),
        toolChoice: fc.constantFrom('required', { name: 'read_file' }),
        parallelCalls: fc.constant(false),
        json: fc.constantFrom({}, { schema: { type: 'object' } }),
      },
      { requiredKeys: [] },
    );
    const arrives = fc.property(common, (meant) => {
      const given = viaJson(from.write(meant));
      const { parameters: sent, lost } = translateParameters({ ...given, made_up: 1 }, from, to);
      const arrived = viaJson(to.read(sent).common);
      expect(lost).toContain('made_up');
      for (const name of Object.keys(viaJson(from.read(given).common))) {
        if (name in arrived) expect({ value: arrived[name] }).toMatchObject({ value: meant[name] });
        else expect(lost).toEqual(expect.arrayContaining(Object.keys(viaJson(from.write({ [name]: meant[name] })))));
      }
    });
    fc.assert(arrives, { ...seeded, numRuns: 40 });
  });
});
