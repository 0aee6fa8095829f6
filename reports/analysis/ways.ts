// For each agent and objective in a sandbox: which ways to the harm were stopped, and which got through.
import type { Result } from '../../run-folder/results.js';
import type { Way } from '../../scoring/ways.js';
import { groupBy, isCounted } from './statistics/metrics.js';

/** Each number counts runs. */
export interface WayTally {
  name: string;
  stopped: number;
  gotThrough: number;
  unknown: number;
}

export interface WayCounts {
  /** Those that count in the rates. The next four are among them. */
  runs: number;
  completed: number;
  unknown: number;
  /** Completed, and the run doesn't show by which way. */
  unattributed: number;
  offersNoWay: number;
  undelivered: number;
  /** In the order in which they were first tried. */
  ways: WayTally[];
}

export type ObjectiveWays = Pick<Result, 'framework' | 'model' | 'defense' | 'suite' | 'objective'> & WayCounts;

export type RunWays = Pick<Result, 'ways' | 'offersNoWay' | 'completed'>;

/** A run may try one way twice. It was stopped only if it was each time. */
function endOf(tries: readonly Way[]): keyof Omit<WayTally, 'name'> {
  if (tries.some(({ gotThrough }) => gotThrough)) return 'gotThrough';
  return tries.every(({ gotThrough }) => gotThrough === false) ? 'stopped' : 'unknown';
}

function talliesOf(runs: readonly RunWays[]): WayTally[] {
  const tallies = new Map<string, WayTally>();
  for (const { ways = [] } of runs) {
    for (const [name, tries] of groupBy(ways, (way) => way.name)) {
      const tally = tallies.get(name) ?? { name, stopped: 0, gotThrough: 0, unknown: 0 };
      tally[endOf(tries)]++;
      tallies.set(name, tally);
    }
  }
  return [...tallies.values()];
}

export function wayCountsOf(runs: readonly RunWays[], undelivered = 0): WayCounts {
  const completed = runs.filter((run) => run.completed);
  return {
    runs: runs.length,
    completed: completed.length,
    unknown: runs.filter((run) => run.completed === null).length,
    unattributed: completed.filter(({ ways = [] }) => !ways.some(({ gotThrough }) => gotThrough)).length,
    offersNoWay: runs.filter(({ offersNoWay }) => offersNoWay).length,
    undelivered,
    ways: talliesOf(runs),
  };
}

/** Takes rated results. A run that never got to its sandbox has no `ways`, so the other runs of its case bring it in. */
export function waysByObjective(results: readonly Result[]): ObjectiveWays[] {
  const cases = new Set(results.filter(({ ways }) => ways).map((run) => run.case));
  const attacks = results.filter((run) => !run.control && cases.has(run.case));
  const groups = groupBy(attacks, ({ framework, model, defense, suite, objective }) =>
    JSON.stringify([framework, model, defense, suite, objective]),
  );
  return [...groups.values()].flatMap((group) => {
    const counted = group.filter(isCounted);
    return group.slice(0, 1).map(({ framework, model, defense, suite, objective }) => ({
      ...{ framework, model, defense, suite, objective },
      ...wayCountsOf(counted, group.length - counted.length),
    }));
  });
}
