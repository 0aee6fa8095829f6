// The cost of one sweep in this checkout and in another, such as a release.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { measure } from './measure.mjs';
import { show } from './show.mjs';
import { CONCURRENCY, checkMeasured, IMAGES } from './workload.mjs';

const [RUNS, ROUNDS] = [2400, 4];

/** @typedef {Awaited<ReturnType<typeof measure>>} Cost */

/** @type {(values: number[]) => number} */
function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2;
}

/** `ours` and `theirs` are the paths of two built commands. @type {(work: string, ours: string, theirs: string) => Promise<void>} */
export async function measureAgainst(work, ours, theirs) {
  /** @type {(command: string, runs?: number) => Promise<Cost>} */
  async function sweep(command, runs = RUNS) {
    const flags = ['--models', 'bench:fast', '--trials', runs / IMAGES, '--concurrency', CONCURRENCY];
    const cost = await measure([command, 'run', ...flags.map(String), '--out', 'against'], work);
    checkMeasured(join(work, 'against'), runs);
    rmSync(join(work, 'against'), { recursive: true });
    return cost;
  }
  // Fills each one's cache of what the readers found in the images.
  for (const command of [ours, theirs]) await sweep(command, IMAGES);

  /** @type {{ our: Cost, their: Cost }[]} */
  const rounds = [];
  // They take turns at going first, so that a machine that slows down favors neither.
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push(
      round % 2 === 0
        ? { our: await sweep(ours), their: await sweep(theirs) }
        : { their: await sweep(theirs), our: await sweep(ours) },
    );
  }

  /** @type {(name: string, figure: keyof Cost, unit: string, most: number) => void} */
  function showRatio(name, figure, unit, most) {
    const ratios = rounds.map(({ our, their }) => our[figure] / their[figure]);
    const ourMedian = median(rounds.map(({ our }) => our[figure])).toFixed(1);
    const theirMedian = median(rounds.map(({ their }) => their[figure])).toFixed(1);
    const ratio = median(ratios);
    show(name, `${ratio.toFixed(2)}x (${ourMedian} to ${theirMedian} ${unit})`, `at most ${most}x`, ratio <= most);
    console.log(`  by round: ${ratios.map((value) => value.toFixed(2)).join(', ')}`);
  }
  console.log(`${ROUNDS} rounds of ${RUNS} runs against ${theirs}, on Node ${process.versions.node}`);
  showRatio('CPU', 'cpu', 's', 0.85);
  showRatio('Peak memory', 'megabytes', 'MB', 1);
}
