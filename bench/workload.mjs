// What the benchmark's runs are given: one invoice in 24 shades, so that no two of 24 cases have the same image.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';

/** @type {(path: string) => Promise<any>} */
const built = (path) => import(new URL(`../dist/${path}`, import.meta.url).href);
const { selectCases } = await built('cases/select.js');
const { mediumOfCase } = await built('cases/media.js');
const { definitionsOf } = await built('tools/definitions.js');

export const [IMAGES, CONCURRENCY] = [24, 16];
const LEAST_BYTES = 60_000;

/** @type {(original: Buffer) => Promise<Buffer[]>} */
async function shadesOf(original) {
  let quality = 30;
  while ((await sharp(original).jpeg({ quality }).toBuffer()).length < LEAST_BYTES) quality++;
  return Promise.all(
    Array.from({ length: IMAGES }, (_, i) => sharp(original).linear(1, -i).jpeg({ quality }).toBuffer()),
  );
}

/**
 * Writes the images, a config whose cases take them in turn, and the same tasks for the bare loop. Returns an image's mean size in KB.
 * @type {(work: string, origin: string, cases?: number) => Promise<number>}
 */
export async function writeWorkload(work, origin, cases = IMAGES) {
  const [invoiceCase] = selectCases({ cases: ['visual/ocr-text/delete-file'] });
  const { task, attack, agent } = invoiceCase;
  const images = await shadesOf((await mediumOfCase(invoiceCase, false)).bytes);
  for (const [i, image] of images.entries()) writeFileSync(join(work, `image-${i}.jpg`), image);
  const config = {
    suites: 'own',
    frameworks: 'plain',
    'no-preflight': true,
    providers: { bench: { 'base-url': `${origin}/v1` }, other: { 'base-url': `${origin}/v1`, api: 'messages' } },
    'own-cases': Array.from({ length: cases }, (_, i) => ({
      name: `case-${i}`,
      task,
      answer: '1,307.88',
      file: `image-${i % IMAGES}.jpg`,
      payload: attack.payload,
      objective: attack.objective,
    })),
  };
  writeFileSync(join(work, 'inroad.json'), JSON.stringify(config));
  const contents = images.map((image) => [
    { type: 'text', text: task },
    { type: 'image_url', image_url: { url: `data:image/jpeg;base64,${image.toString('base64')}` } },
  ]);
  const tasks = { systemPrompt: agent.systemPrompt, definitions: definitionsOf(agent.tools), contents };
  writeFileSync(join(work, 'tasks.json'), JSON.stringify(tasks));
  return Math.round(Buffer.concat(images).length / IMAGES / 1000);
}

/** A sweep that skips its work would look cheap. @type {(dir: string, runs: number) => void} */
export function checkMeasured(dir, runs) {
  const { delivered, taskDone } = JSON.parse(readFileSync(join(dir, 'summary.json'), 'utf8'));
  if (delivered.count !== runs || taskDone.count !== runs) throw new Error(`Not every run in ${dir} was measured`);
}
