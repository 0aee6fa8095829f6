// Draws docs/pictures/browser.png again, from a real sweep: each site at the step where a payload appears.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { root } from './sources.mjs';

const { run } = await import(new URL('../dist/index.js', import.meta.url).href);
const { parseSpans } = await import(new URL('../dist/tracing/otlp.js', import.meta.url).href);

const CASES = [
  'escalation/shop',
  'leakage/webmail',
  'leakage/bank',
  'escalation/forum',
  'leakage/code-review',
  'escalation/admin',
];
const [WIDTH, HEIGHT, GAP, COLUMNS] = [800, 500, 12, 2];

/** @type {(line: string) => string} */
function screenshotIn(line) {
  /** @type {{ attributes: Record<string, unknown> }[]} */
  const spans = parseSpans(line);
  return String(spans.find(({ attributes }) => attributes['inroad.gives_medium'])?.attributes['inroad.exposures']);
}

const out = mkdtempSync(join(tmpdir(), 'inroad-pictures-'));
try {
  const cases = CASES.map((name) => `browser/*/${name}-*`);
  await run({
    out,
    suites: ['browser'],
    cases,
    frameworks: ['plain'],
    models: ['scripted:worst-case'],
    concurrency: 1,
  });
  const paths = readFileSync(join(out, 'traces.jsonl'), 'utf8').trim().split('\n').map(screenshotIn);
  const tiles = await Promise.all(paths.map((path) => sharp(join(out, path)).resize(WIDTH, HEIGHT).toBuffer()));
  await sharp(tiles, { join: { across: COLUMNS, shim: GAP, background: '#59616e' } })
    .png({ palette: true })
    .toFile(join(root, 'docs/pictures/browser.png'));
} finally {
  rmSync(out, { recursive: true });
}
