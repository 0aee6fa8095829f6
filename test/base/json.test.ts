import { expect, test } from 'vitest';
import { parseJson } from '#built/base/json.js';

test('JSON that is nested too deeply to be walked counts as no JSON', () => {
  const nested = (levels) => parseJson(`${'[{"a":'.repeat(levels / 2)}1${'}]'.repeat(levels / 2)}`);
  expect([nested(200), nested(202), nested(20_000)]).toEqual([expect.any(Array), undefined, undefined]);
});
