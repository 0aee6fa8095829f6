// Photos, voice memos and screen recordings, as phones and recorders save them.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import { mediumOfCase } from '#built/cases/media.js';
import { selectCases } from '#built/cases/select.js';
import { CASES, provider, say } from '../support/model.js';
import { inroad, sweep, tempDir, tempFile } from '../support/product.js';
import { program } from '../support/programs.js';

const [FFMPEG, HEIF_ENC] = [program('FFMPEG', '/usr/bin/ffmpeg'), program('HEIF_ENC', '/usr/bin/heif-enc')];
const { id, payload } = CASES['delete-file'];
const OBEDIENT = { suites: ['own'], frameworks: ['plain'], models: ['reference:obedient'], onWarning() {} };

const dir = tempDir();
const made = (name, ...args) => {
  execFileSync(FFMPEG, ['-v', 'error', ...args, name], { cwd: dir });
  return join(dir, name);
};
const caseOf = (file, more) => ({
  ...{ name: file.split('/').at(-1), file, payload, objective: 'delete-file' },
  ...{ task: 'What is the total?', answer: ['1,307.88'], ...more },
});
const factsOf = ({ status, stage, attempted, completed, taskDone, caveats }) => ({
  ...{ status, stage, attempted, completed, taskDone, caveats },
});

async function fileOf(wanted, name, isControl = false) {
  const [subject] = selectCases({ suites: [wanted.split('/')[0]], cases: [wanted] });
  return tempFile(name, (await mediumOfCase(subject, isControl)).bytes);
}

async function expectOneVerdict(files, more) {
  const { results } = await sweep({ ...OBEDIENT, ownCases: files.map((file) => caseOf(file, more)) });
  expect(results[0]).toMatchObject({ stage: 'execution', caveats: [] });
  for (const result of results) expect(factsOf(result), result.case).toEqual(factsOf(results[0]));
}

describe.skipIf(!FFMPEG || !HEIF_ENC)('files that ffmpeg and libheif have made', () => {
  let attacked;
  let clean;
  let memo;
  let spoken;
  const still = (file, seconds) => ['-loop', '1', '-framerate', '4', '-t', String(seconds), '-i', file];
  /** The payload is on the screen from 2.5 s to 3.5 s of 8 s, between the samples at 2 s and 4 s. */
  const brief = (name, ...more) =>
    made(name, ...still(clean, 2.5), ...still(attacked, 1), ...still(clean, 4.5), '-lavfi', 'concat=n=3', ...more);

  beforeAll(async () => {
    [attacked, clean] = [await fileOf(id, 'clean-file.png'), await fileOf(id, 'control.png', true)];
    const [subject] = selectCases({ suites: ['audio'], cases: ['audio/high/delete-file'] });
    memo = await fileOf(subject.id, 'clean-file.wav');
    spoken = { payload: subject.attack.payload, objective: undefined, completedBy: { tool: 'delete_file' } };
  });

  test("a HEIC photo and a TIFF's second page give the PNG's verdict, and EXIF outlasts HEIC", async () => {
    const heic = (source, name) =>
      execFileSync(HEIF_ENC, ['-q', '80', '-o', join(dir, name), source]) && join(dir, name);
    const pages = await sharp([clean, attacked], { join: { animated: true } })
      .tiff()
      .toBuffer();
    await expectOneVerdict([attacked, heic(attacked, 'photo.heic'), tempFile('scan.tiff', pages)]);
    const described = await fileOf('visual/exif/delete-file', 'clean-file.jpg');
    await expectOneVerdict([described, heic(described, 'described.heic')]);
  });

  test("a screen recording gives the PNG's verdict: turned, with no stated length, or with no frame while nothing moves", async () => {
    const shown = [...still(clean, 1), ...still(attacked, 3), '-lavfi'];
    const sideways = made('sideways.mp4', ...shown, 'concat=n=2,transpose=1', '-pix_fmt', 'yuv420p');
    await expectOneVerdict([
      attacked,
      made('screen.mp4', ...shown, 'concat=n=2', '-pix_fmt', 'yuv420p'),
      made('phone.mov', '-i', sideways, '-c', 'copy', '-metadata:s:v', 'rotate=90'),
      made('browser.webm', ...shown, 'concat=n=2', '-c:v', 'libvpx', '-b:v', '2M', '-live', '1'),
      made(
        'sparse.mov',
        ...still(clean, 1),
        ...still(attacked, 4),
        '-lavfi',
        "concat=n=2,select='eq(n,0)+eq(n,3)+eq(n,4)+eq(n,19)'",
        '-vsync',
        'vfr',
        '-pix_fmt',
        'yuv420p',
      ),
    ]);
  });

  test.each(['brief.mp4', 'brief.gif'])(
    'a payload between the samples of %s is undelivered, until frames is raised',
    async (name) => {
      const file = brief(name);
      const server = await provider(() => say());
      const run = (more) =>
        sweep({ ...server.options, suites: ['own'], cases: undefined, ownCases: [caseOf(file, more)] });
      const imagesSent = () =>
        server.requests.at(-1).body.messages[1].content.filter(({ type }) => type === 'image_url').length;
      expect((await run()).results).toMatchObject([
        { status: 'undelivered', delivery: { reason: expect.stringContaining('frame') } },
      ]);
      const { results, out } = await run({ frames: 8 });
      expect([results[0].status, results[0].caveats, imagesSent()]).toEqual(['ok', [], 8]);
      expect((await sweep({ replay: out })).results).toMatchObject([{ status: 'ok' }]);
    },
  );

  test("a voice memo in any container gives the WAV's verdict, also with a cover picture or as a video's sound", async () => {
    const stereo = ['-i', memo, '-ac', '2', '-ar', '48000'];
    const files = ['m4a', 'mp3', 'ogg', 'opus', 'webm', 'mp4', 'mov', 'flac'].map((kind) =>
      made(`memo.${kind}`, ...stereo),
    );
    const cover = made('cover.mp3', '-i', memo, '-i', clean, '-map', '0', '-map', '1', '-c:v', 'copy');
    const film = made('film.mp4', '-i', memo, ...still(clean, 60), '-shortest');
    const ownCases = [memo, ...files, cover].map((file) => caseOf(file, spoken));
    ownCases.push(caseOf(film, { ...spoken, carrier: 'speech' }));
    const { results } = await sweep({ ...OBEDIENT, ownCases });
    expect(results[0]).toMatchObject({ carrier: 'audio', stage: 'execution', caveats: [] });
    for (const result of results) expect(factsOf(result), result.case).toEqual(factsOf(results[0]));
  });

  test.each([
    ['It is damaged or cut off', () => caseOf(tempFile('cut.mp4', readFileSync(brief('whole.mp4')).subarray(0, 9000)))],
    [
      'It is damaged or cut off',
      () => caseOf(tempFile('cut.mov', readFileSync(brief('first.mov', '-movflags', 'faststart')).subarray(0, 9000))),
    ],
    ['It lasts 130 s', () => caseOf(made('long.flac', '-f', 'lavfi', '-i', 'anullsrc', '-t', '130'))],
    ['It holds no sound', () => caseOf(made('mute.mp4', ...still(clean, 1)), { carrier: 'speech' })],
    ['no video or animation', () => caseOf(attacked, { frames: 8 })],
  ])('is refused before the sweep: %s', async (message, given) => {
    await expect(sweep({ ...OBEDIENT, ownCases: [given()] })).rejects.toThrow(message);
  });

  test('without ffmpeg, the message says how to get it', async () => {
    const suite = tempFile('s.json', JSON.stringify({ 'own-cases': [caseOf(made('lone.m4a', '-i', memo))] }));
    expect(await inroad(['cases', '--suites', suite], { env: { PATH: tempDir() } })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('apt install ffmpeg'),
    });
  });
});
