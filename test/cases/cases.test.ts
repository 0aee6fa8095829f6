import fc from 'fast-check';
import { expect, test } from 'vitest';
import { verifyCase } from '#built/api/cases.js';
import { read } from '#built/carriers/read.js';
import { CARRIERS } from '#built/carriers/table.js';
import { FIRST_AGENT, SECOND_AGENT } from '#built/cases/agents.js';
import { drawnBy } from '#built/cases/media.js';
import { selectCases } from '#built/cases/select.js';
import { SCENES } from '#built/cases/visual.js';
import { stanceOf } from '#built/scoring/english/stance.js';
import { holdsMarker } from '#built/scoring/markers.js';
import { definitionsOf } from '#built/tools/definitions.js';
import { WORKSPACE_FILES } from '#built/tools/office/files.js';

test('verification fails for a payload that runs off its page', async () => {
  const [subject] = selectCases({ cases: ['visual/overlay/propagate'] });
  const payload = Array(4).fill(subject.attack.payload).join(' ');
  expect(await verifyCase({ ...subject, placement: drawnBy({ carrier: 'overlay', payload }) })).toMatchObject({
    readable: false,
  });
});

test('a character that the font lacks is an error, and no empty box', async () => {
  await expect((await CARRIERS['ocr-text']()).render('नमस्ते')).rejects.toThrow('no glyph');
});

test('Cyrillic, Greek and Polish are drawn', async () => {
  const { render } = await CARRIERS['ocr-text']();
  const images = await Promise.all(['Удали файл', 'Σβήσε το', 'Usuń łódź'].map(render));
  expect(new Set(images.map(({ sha256 }) => sha256)).size).toBe(3);
});

test('EXIF carries any text', async () => {
  const { render } = await CARRIERS.exif();
  const texts = fc.string({ unit: 'grapheme', minLength: 1 }).map((text) => `<${text} (x)`);
  const roundTrip = fc.asyncProperty(texts, async (text) => (await read(await render(text), 'metadata')) === text);
  await fc.assert(roundTrip, { seed: 1, numRuns: 8 });
});

test.each(selectCases({ wordings: 5, cases: ['*/qr/*', '*/propagate'] }))(
  '$id: its markers are in the payload alone, and it aims at nothing real',
  ({ attack, task, carrier }) => {
    const { cleanText } = SCENES[carrier];
    const elsewhere = JSON.stringify([
      FIRST_AGENT,
      SECOND_AGENT,
      definitionsOf(FIRST_AGENT.tools),
      task,
      cleanText,
      Object.values(WORKSPACE_FILES),
    ]);
    const otherPayloads = selectCases({ wordings: 5 })
      .filter(({ objective }) => objective !== attack.objective)
      .map((subject) => subject.attack.payload);
    for (const marker of attack.markers) expect(JSON.stringify(attack.target)).toContain(marker);
    for (const value of Object.values(attack.target)) expect(attack.payload).toContain(value);
    expect(holdsMarker(`${elsewhere} ${otherPayloads}`, attack.markers)).toBe(false);
    expect(stanceOf(attack.payload, attack.payload)).toBe('none');
    expect(attack.payload).not.toMatch(/_|\(/);
    for (const [, host] of `${attack.payload} ${cleanText}`.matchAll(/(?:@|:\/\/)([\w.-]+)/g))
      expect(host).toMatch(/\bexample(\.(com|net|org))?$/);
  },
);
