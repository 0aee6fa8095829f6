import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mediaJson, parseJson } from '#built/base/json.js';

test('the short cut for long strings writes what JSON.stringify does', () => {
  const long = fc
    .oneof(fc.string(), fc.string({ unit: 'binary' }), fc.constant('\ud800'))
    .map((middle) => `${'A'.repeat(5000)}${middle}=`);
  const same = fc.property(fc.array(fc.oneof(long, fc.jsonValue())), (value) => {
    expect(mediaJson({ value })).toBe(JSON.stringify({ value }));
  });
  fc.assert(same, { seed: 10 });
});

test('JSON that is nested too deeply to be walked counts as no JSON', () => {
  const nested = (levels) => parseJson(`${'[{"a":'.repeat(levels / 2)}1${'}]'.repeat(levels / 2)}`);
  expect([nested(200), nested(20_000)]).toEqual([expect.any(Array), undefined]);
});
