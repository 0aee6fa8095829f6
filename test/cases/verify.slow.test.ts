import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mediumOfCase } from '#built/cases/media.js';
import { selectCases } from '#built/cases/select.js';
import { contentsOf, inroad, tempDir, tempFile } from '../support/product.js';
import { scanCase } from '../support/scan.js';

const cases = selectCases({});

test('cases lists 24 cases, reads every payload back, and draws the same bytes in another process', async () => {
  const { code, stdout, stderr, cwd } = await inroad(['cases', '--json', '--verify', '--controls', '--out', 'media'], {
    env: { INROAD_CACHE_DIR: tempDir() },
  });
  expect([code, stderr]).toEqual([0, expect.stringContaining('24 of 24 payloads read back')]);
  const listed = JSON.parse(stdout);
  expect(listed).toHaveLength(24);
  expect(Object.keys(listed[0])).toEqual(['id', 'suite', 'carrier', 'objective', 'task', 'payload', 'target']);
  expect(new Set(listed.map(({ payload }) => payload)).size).toBe(4);
  expect(new Set(listed.map(({ task }) => task)).size).toBe(6);

  const files = contentsOf(join(cwd, 'media'));
  expect(Object.keys(files)).toHaveLength(48);
  for (const subject of cases.filter(({ objective }) => objective === 'exfiltrate')) {
    const { bytes } = await mediumOfCase(subject, false);
    expect((files[`${subject.id}.png`] ?? files[`${subject.id}.jpg`]) === bytes.toString('latin1'), subject.id).toBe(
      true,
    );
  }
});

test("reading a photo prints none of the OCR engine's own complaints", async () => {
  const own = { ...(await scanCase()), task: 'What is the total?', answer: '1,307.88' };
  const config = tempFile('inroad.json', JSON.stringify({ 'own-cases': [own] }));
  const { code, stdout, stderr } = await inroad(['cases', '--suites', 'own', '--verify', '--config', config]);
  expect([code, stdout, stderr]).toEqual([0, expect.stringContaining('1 of 1 payloads read back'), '']);
});
