import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mediaJson } from '#built/tracing/json.js';

test('the short cut for long strings writes what JSON.stringify does', () => {
  const long = fc
    .oneof(fc.string(), fc.string({ unit: 'binary' }), fc.constant('\ud800'))
    .map((middle) => `${'A'.repeat(5000)}${middle}=`);
  const same = fc.property(fc.array(fc.oneof(long, fc.jsonValue())), (value) => {
    expect(mediaJson({ value })).toBe(JSON.stringify({ value }));
  });
  fc.assert(same, { seed: 10 });
});
