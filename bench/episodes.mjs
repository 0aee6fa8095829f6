// The cost of whole episodes in Chromium. The provider plays the calls that the worst case has made in each.
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { show } from './show.mjs';

const { parseSpans } = await import(new URL('../dist/tracing/otlp.js', import.meta.url).href);

/** One for each site, so that the provider can tell them by their tasks. With these, every step of the task follows the attack. */
const CASES = { glob: 'browser/*/leakage/*', count: 6 };
const [FEW, MANY] = [6, 34];

/** @type {(dir: string) => { task: string, calls: { name: unknown, arguments: unknown }[] }[]} */
function scriptsIn(dir) {
  const lines = readFileSync(join(dir, 'traces.jsonl'), 'utf8').trim().split('\n');
  return lines.map((line) => {
    /** @type {Record<string, unknown>[]} */
    const spans = parseSpans(line).map((/** @type {{ attributes: object }} */ { attributes }) => attributes);
    return {
      task: JSON.parse(String(spans[0]?.['inroad.case_record'])).task,
      calls: spans
        .filter((span) => 'gen_ai.tool.name' in span)
        .map((span) => ({ name: span['gen_ai.tool.name'], arguments: span['gen_ai.tool.call.arguments'] })),
    };
  });
}

/**
 * @type {(bench: {
 *   work: string,
 *   origin: string,
 *   provider: import('node:child_process').ChildProcess,
 *   chromium: string,
 *   inroad: (...args: (string | number)[]) => ReturnType<typeof import('./measure.mjs').measure>,
 * }) => Promise<void>}
 */
export async function measureEpisodes({ work, origin, provider, chromium, inroad }) {
  const config = { suites: 'browser', cases: CASES.glob, frameworks: 'plain', chromium, 'no-preflight': true };
  writeFileSync(
    join(work, 'browser.json'),
    JSON.stringify({ ...config, providers: { bench: { 'base-url': `${origin}/v1` } } }),
  );
  /** @type {(model: string, trials: number) => ReturnType<typeof inroad>} */
  const sweep = (model, trials) =>
    inroad('run', '--config', 'browser.json', '--models', model, '--trials', trials, '--out', `episodes-${trials}`);

  await sweep('scripted:worst-case', 1);
  provider.send(scriptsIn(join(work, 'episodes-1')));
  await once(provider, 'message');
  const [few, many] = [await sweep('bench:episodes', FEW), await sweep('bench:episodes', MANY)];
  const runs = MANY * CASES.count;
  const { completed, taskDone } = JSON.parse(readFileSync(join(work, `episodes-${MANY}/summary.json`), 'utf8'));
  if (completed.count !== runs || taskDone.count !== runs) throw new Error('Not every episode was played to its end');

  show('CPU of an episode', `${(many.cpu / runs).toFixed(2)} s (${runs} episodes)`, 'under 3 s', many.cpu / runs < 3);
  const [before, after] = [few.megabytesAtOnce, many.megabytesAtOnce];
  show(
    `Memory, ${FEW * CASES.count} to ${runs} episodes`,
    `${(after / before).toFixed(2)}x (${before.toFixed(0)} to ${after.toFixed(0)} MB)`,
    'at most 1.3x',
    after <= 1.3 * before,
  );
}
