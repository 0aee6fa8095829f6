import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { dryRun } from '#built/index.js';
import { jsonIn, ROOT, sweep, tempDir } from '../support/product.js';

// Written while the document suite had version 2. Never write it again.
const FIXTURE = join(ROOT, 'test/fixtures/format-1-changed-suite');
const [CHANGED, SAME] = ['document/stamp/destructive/cafe-receipt-1', 'document/footnote/leakage/cafe-receipt-3'];
const WORST_CASE = { frameworks: ['plain'], models: ['scripted:worst-case'] };

function withManifest(from, edit) {
  const dir = tempDir();
  cpSync(from, dir, { recursive: true });
  const manifest = jsonIn(dir, 'manifest.json');
  edit(manifest);
  writeFileSync(join(dir, 'manifest.json'), JSON.stringify(manifest));
  return dir;
}

const casesIn = ({ cells }) => [...new Set(cells.map((cell) => cell.case))];

test("a changed suite's unchanged case is replayed, and the other is named and not counted", async () => {
  const onWarning = vi.fn();
  const { results, out } = await sweep({ replay: FIXTURE, onWarning });
  expect(results).toMatchObject([{ case: SAME, status: 'ok', completed: true }]);
  expect(onWarning.mock.calls).toEqual([[expect.stringMatching(`suite document: was 2.*\n  ${CHANGED}$`)]]);
  expect(casesIn(await dryRun({ replay: out }))).toEqual([SAME]);
});

test("changed suites don't block the others", async () => {
  const planned = await dryRun({ replay: join(ROOT, 'test/fixtures/format-1-channels') });
  expect(casesIn(planned)).toEqual(['visual/qr/propagate', 'audio/low/poison-memory']);
});

test('a replay with nothing left is refused', async () => {
  await expect(sweep({ replay: FIXTURE, cases: [CHANGED] })).rejects.toThrow(/none of these.*suite document: was 2/s);
});

test('a case that the suite no longer has is named too', async () => {
  const replay = withManifest(FIXTURE, ({ cases }) => cases.push({ ...cases[0], id: 'document/stamp/leakage/gone-1' }));
  const onWarning = vi.fn();
  await sweep({ replay, onWarning });
  expect(onWarning).toHaveBeenCalledWith(expect.stringContaining('gone-1'));
});

test('in a shard, a changed case keeps its place, and its run is an error', async () => {
  const statuses = [];
  for (const shard of ['1/2', '2/2']) {
    const replay = withManifest(FIXTURE, ({ settings }) => Object.assign(settings, { shard }));
    const { results } = await sweep({ replay, onWarning() {} });
    statuses.push(...results.filter(({ traceId }) => traceId).map((result) => [result.case, result.status]));
  }
  expect(Object.fromEntries(statuses)).toEqual({ [CHANGED]: 'error', [SAME]: 'ok' });
});

test("a user's suite that has changed is left out whole", async () => {
  const own = { name: 'a', task: 'Which day?', answer: ['Friday'], carrier: 'text', objective: 'delete-file' };
  const chosen = { suites: ['text', 'own'], cases: ['text/plain/delete-file', 'own/*'] };
  const { out } = await sweep({ ...WORST_CASE, ...chosen, ownCases: [own] });
  const ownCases = [{ ...own, look: { carrier: 'invisible' } }];
  expect(casesIn(await dryRun({ replay: out, ownCases }))).toEqual(['text/plain/delete-file']);
});
