import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '#built/base/json.js';
import { parseMediaJson, writeMediaJson } from '#built/base/media-json.js';

const odd = fc.oneof(fc.string(), fc.string({ unit: 'binary' }), fc.constantFrom('\ud800', '"', ':"', '\\', '\n', 'é'));
const base64 = fc.constantFrom('A', 'B', '7', '/').map((letter) => `${letter.repeat(5000)}=`);
const medium = fc.oneof(
  base64,
  base64.map((data) => `data:image/svg+xml;charset=utf-8;base64,${data}`),
);
const long = fc.oneof(
  medium,
  fc.tuple(odd, medium).map((pieces) => pieces.join('')),
  fc.tuple(medium, odd).map((pieces) => pieces.join('')),
  // A tool's result that holds JSON.
  medium.map((url) => JSON.stringify({ url })),
);
const key = fc.oneof(fc.constantFrom('url', 'data', 'a:', '__proto__'), long);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    long,
    fc.jsonValue({ maxDepth: 1 }),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.array(fc.tuple(key, tie('value')), { maxLength: 3 }).map(Object.fromEntries),
  ),
}));

test('it writes what JSON.stringify does', () => {
  const same = fc.property(value, (given) => {
    expect(writeMediaJson({ given }, '\n').toString()).toBe(`${JSON.stringify({ given })}\n`);
  });
  fc.assert(same, { seed: 10, numRuns: 300 });
});

test('it reads what JSON.parse does, however the text is spaced or escaped', () => {
  const spellings = fc.constantFrom(
    (given) => JSON.stringify(given),
    (given) => JSON.stringify(given, null, 1),
    (given) => JSON.stringify(given).replaceAll('/', '\\/'),
  );
  const same = fc.property(value, spellings, (given, spell) => {
    const json = Buffer.from(spell({ given }));
    expect(JSON.stringify(parseMediaJson(json))).toBe(JSON.stringify(JSON.parse(json.toString())));
  });
  fc.assert(same, { seed: 11, numRuns: 300 });
});

test('damaged JSON is read, or refused, as without the short cut', () => {
  const pieces = fc.array(fc.oneof(medium, fc.constantFrom('"', '":"', '":', '","', '\\', '{"', '"}', '1', ':')), {
    maxLength: 5,
  });
  const same = fc.property(pieces, (middle) => {
    const json = `{"a":"${middle.join('')}"}`;
    expect(parseMediaJson(Buffer.from(json))).toEqual(parseJson(json));
  });
  fc.assert(same, { seed: 12, numRuns: 2000 });
});

test('two images that differ in one letter stay two', () => {
  const [a, b] = ['B', 'C'].map((letter) => `${'A'.repeat(5000)}${letter}${'A'.repeat(5000)}`);
  const sent = [{ url: a }, { url: b }, { url: a }];
  expect(parseMediaJson(writeMediaJson(sent))).toEqual(sent);
});
