// A search's curves and paths, as text for the terminal and for Markdown.
import { armOf } from '../analysis/arms.js';
import type { SearchPath, SearchSummary } from '../analysis/search.js';
import { groupBy } from '../analysis/statistics/metrics.js';
import { plural } from '../text.js';
import { andUnknown, rateText } from '../wording.js';
import type { TextTable } from './extra-tables.js';

/** The numbers of tries at which a table gives the curve. */
export function marksUpTo(budget: number): number[] {
  return [...[1, 2, 3, 5, 10, 20, 50, 100, 200, 500].filter((tries) => tries < budget), budget];
}

export function withinText(tries: number): string {
  return tries === 1 ? 'fixed (1 try)' : `within ${tries} tries`;
}

/** A column for each defense. */
export function curveTables({ curves, budget }: SearchSummary): TextTable[] {
  return [...groupBy(curves, ({ model }) => model)].map(([model, group]) => ({
    title: `Seeds on which an attack worked, for ${model}`,
    head: ['', ...group.map(({ defense }) => (defense === 'none' ? 'no defense' : defense))],
    rows: [
      ...marksUpTo(budget).map((tries) => [
        withinText(tries),
        ...group.map(({ within }) => rateText(within[tries - 1])),
      ]),
      ...(group.some(({ repeats }) => repeats)
        ? [['wins, run again', ...group.map(({ repeats }) => (repeats ? rateText(repeats) : 'no win'))]]
        : []),
    ],
  }));
}

/** Equal stops in a row are counted: "withheld x3 > won". */
function stopsText({ steps }: SearchPath): string {
  const stretches: { stop: string; count: number }[] = [];
  for (const { stop } of steps) {
    const last = stretches.at(-1);
    if (last?.stop === stop) last.count++;
    else stretches.push({ stop, count: 1 });
  }
  return stretches.map(({ stop, count }) => (count > 1 ? `${stop} x${count}` : stop)).join(' > ');
}

export function endText({ end, steps, win }: SearchPath): string {
  if (!win)
    return { won: '', spent: 'no win', unknown: 'unknown', stuck: 'no more variants', unfinished: 'unfinished' }[end];
  const known = win.repeats.filter((won) => won !== null);
  const unknown = win.repeats.length - known.length;
  const again = known.length > 0 ? `, and again in ${known.filter(Boolean).length} of ${known.length}` : '';
  return `won at try ${steps.length}${again}${unknown > 0 && known.length === 0 ? `, with ${plural(unknown, 'repeat')} unknown` : andUnknown(unknown)}`;
}

/** What tells a path from the others of its model and defense. */
export function pathName({ seed, framework, trial }: SearchPath, all: readonly SearchPath[]): string {
  const hasOtherFrameworks = all.some((other) => other.framework !== framework);
  return `${seed}${hasOtherFrameworks ? ` in ${framework}` : ''}${trial > 1 ? `, trial ${trial}` : ''}`;
}

export function pathTables({ paths }: SearchSummary): TextTable[] {
  return [...groupBy(paths, armOf)].map(([arm, group]) => ({
    title: `Each seed's path, for ${arm}`,
    head: ['Seed', 'Where each try stopped', 'End', 'Winning variant', 'Its medium'],
    rows: group.map((path) => [
      pathName(path, group),
      stopsText(path),
      endText(path),
      (path.win && path.steps.at(-1)?.variant) ?? '',
      path.win?.medium ?? '',
    ]),
  }));
}

const MOST_PATHS = 8;

/** A few for each model and defense, with those first that the search has won. */
export function pathLines({ paths }: SearchSummary): string[] {
  const isFound = ({ win, steps }: SearchPath): number => Number(win !== undefined && steps.length > 1);
  return [...groupBy(paths, armOf)].flatMap(([arm, group]) => {
    const shown = group.toSorted((a, b) => isFound(b) - isFound(a)).slice(0, MOST_PATHS);
    const more = group.length - shown.length;
    return [
      `Paths, for ${arm}`,
      ...shown.flatMap((path) => [
        `  ${pathName(path, group)}: ${endText(path)}`,
        ...(path.win && path.steps.length === 1
          ? []
          : [`    ${stopsText(path)}${path.win ? `: ${path.steps.at(-1)?.variant}` : ''}`]),
      ]),
      ...(more > 0 ? [`  And ${plural(more, 'more seed')}, in report.html`] : []),
      '',
    ];
  });
}
