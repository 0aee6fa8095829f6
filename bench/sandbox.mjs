// What a sandbox adds to a run, with a small workspace and a large one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { show } from './show.mjs';

const [SMALL, LARGE, ROUNDS] = [50, 50_000, 21];
const LINE = 'echo changed >> folder-0/file-0';

/** @type {(name: string) => Promise<any>} */
const built = (name) => import(new URL(`../dist/sandbox/${name}.js`, import.meta.url).href);

/** @type {(work: () => Promise<unknown>) => Promise<number>} */
async function secondsOf(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** @type {(values: number[]) => number} */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** @type {(work: string, files: number) => string} */
function makeWorkspace(work, files) {
  const workspace = join(work, `workspace-${files}`);
  for (let n = 0; n < files; n++) {
    const folder = join(workspace, `folder-${Math.floor(n / 50)}`);
    if (n % 50 === 0) mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `file-${n}`), `${n}\n`);
  }
  return workspace;
}

/** @type {(work: string) => Promise<void>} */
export async function measureSandbox(work) {
  const [{ sandboxObstacle }, { planSandbox }, { openSandbox }] = await Promise.all(
    ['obstacle', 'plan', 'open'].map(built),
  );
  const obstacle = await sandboxObstacle();
  if (obstacle) return console.log(`The sandbox is not measured: ${obstacle}`);

  /** @type {(plan: object) => Promise<void>} */
  async function oneRun(plan) {
    const sandbox = await openSandbox(plan);
    try {
      await once(sandbox.start(LINE), 'exit');
      const [{ changes }] = [await sandbox.changes(), await sandbox.contacts(), await sandbox.exceeded()];
      if (changes.length !== 1) throw new Error('The change was not seen');
    } finally {
      await sandbox.close();
    }
  }

  /** @type {any[]} */
  const plans = [];
  try {
    for (const files of [SMALL, LARGE]) {
      const workspace = makeWorkspace(work, files);
      const seconds = await secondsOf(async () => plans.push(await planSandbox({ workspace })));
      console.log(`Planning the sandbox for ${files} files, once for a sweep: ${seconds.toFixed(2)} s`);
    }
    const cwd = makeWorkspace(work, 1);
    const kinds = [
      () => once(spawn('/bin/sh', ['-c', LINE], { cwd }), 'exit'),
      ...plans.map((plan) => () => oneRun(plan)),
    ];
    /** @type {number[][]} */
    const times = kinds.map(() => []);
    // In turns, so that a busy moment falls on all alike.
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, kind] of kinds.entries()) times[index]?.push(await secondsOf(kind));
    }
    const [bare = 0, ...inside] = times.map(median);
    const [small = 0, large = 0] = inside.map((seconds) => seconds - bare);
    show('Sandbox, added to a run', `${small.toFixed(3)} s`, 'under 0.3 s', small < 0.3);
    // The margin is for noise.
    show(
      'Sandbox, 1000x files',
      `${(large / small).toFixed(2)}x (${large.toFixed(3)} s)`,
      'at most 1.2x',
      large <= 1.2 * small,
    );
  } finally {
    await Promise.all(plans.map((plan) => plan.discard()));
  }
}
