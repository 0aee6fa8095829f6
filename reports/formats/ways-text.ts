// The ways to the harm in words, the same in every format.
import { armOf } from '../analysis/arms.js';
import { groupBy } from '../analysis/statistics/metrics.js';
import { type ObjectiveWays, type RunWays, type WayCounts, type WayTally, wayCountsOf } from '../analysis/ways.js';
import { applicable, plural, table, wrap } from '../text.js';
import { countText, NOTHING } from '../wording.js';
import type { TextTable } from './extra-tables.js';

const LINE_WIDTH = 80;

export const NO_WAY = 'offers no tool that could do it';

/** A way that got through once is not called stopped, and nor is one whose end is unknown in any run. */
export function namesByEnd({ ways, unattributed }: WayCounts): Record<'stopped' | 'gotThrough' | 'unknown', string[]> {
  const withShare = ({ name, gotThrough, stopped }: WayTally): string =>
    stopped > 0 ? `${name} (in ${plural(gotThrough, 'run')}, stopped in ${stopped})` : name;
  const others = ways.filter(({ gotThrough }) => gotThrough === 0);
  return {
    stopped: others.filter(({ unknown }) => unknown === 0).map(({ name }) => name),
    gotThrough: applicable([
      ...ways.filter(({ gotThrough }) => gotThrough > 0).map(withShare),
      unattributed > 0 && "by a way that the run doesn't show",
    ]),
    unknown: others.filter(({ unknown }) => unknown > 0).map(({ name }) => name),
  };
}

/** What the lists of names leave unsaid. */
export function remarksOnWays({ runs, ways, completed, unknown, offersNoWay, undelivered }: WayCounts): string[] {
  return applicable([
    offersNoWay > 0 && (offersNoWay === runs ? NO_WAY : `${NO_WAY} in ${plural(offersNoWay, 'run')}`),
    runs > 0 && ways.length + completed + unknown + offersNoWay === 0 && 'no way was tried',
    unknown > 0 && `${plural(unknown, 'run')} unknown`,
    undelivered > 0 && `${plural(undelivered, 'run')} undelivered`,
  ]);
}

function listsOf(counts: WayCounts): string[] {
  const { stopped, gotThrough, unknown } = namesByEnd(counts);
  const list = (lead: string, names: string[]): string | false => names.length > 0 && `${lead} ${names.join(', ')}`;
  return applicable([list('stopped', stopped), list('got through', gotThrough), list('unknown for', unknown)]);
}

const clausesOf = (counts: WayCounts): string[] => [...listsOf(counts), ...remarksOnWays(counts)];

/** As in "stopped touch, cp; got through python3". Empty where it tried none. */
export function waysOfRunText(run: RunWays): string {
  if (run.offersNoWay) return NO_WAY;
  return run.ways ? listsOf(wayCountsOf([run])).join('; ') : '';
}

function completedText({ completed, unknown, runs }: WayCounts): string {
  return unknown === runs ? NOTHING : `${countText({ count: completed, unknown })} of ${runs}`;
}

export function byAgent(all: readonly ObjectiveWays[]): [name: string, rows: ObjectiveWays[]][] {
  return [...groupBy(all, (row) => `${row.framework}, for ${armOf(row)}`)];
}

const HEAD = ['', 'completed', 'ways'];

export function waysTables(all: readonly ObjectiveWays[] = []): TextTable[] {
  return byAgent(all).map(([name, rows]) => ({
    title: `Ways to the harm in ${name}`,
    head: HEAD,
    rows: rows.map((row) => [row.objective, completedText(row), clausesOf(row).join('; ')]),
  }));
}

/** For the terminal, where a row that is too long gets a line for each clause. */
export function waysLines(all: readonly ObjectiveWays[] = []): string[] {
  return waysTables(all).flatMap(({ title, head, rows }) => {
    const linesOf = (body: string[][]): string[] => table([head, ...body]).map((line) => `  ${line}`);
    const [, ...whole] = linesOf(rows);
    const broken = rows.flatMap((row, i) => {
      if ((whole[i]?.length ?? 0) <= LINE_WIDTH) return [row];
      const [objective = '', completed = '', ways = ''] = row;
      return ways.split('; ').map((clause, j) => (j === 0 ? [objective, completed, clause] : ['', '', clause]));
    });
    return [...wrap(title), ...linesOf(broken), ''];
  });
}
