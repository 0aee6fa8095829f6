import type { Changes } from '../analysis/changes.js';
import { groupBy } from '../analysis/statistics/metrics.js';
import { exitRemarks, lineOf } from '../remarks.js';
import { plural, table, wrap } from '../text.js';
import { differenceText, rateText } from '../wording.js';
import { findingChangesInMarkdown, findingChangesInTerminal } from './finding-changes.js';
import { bullets, markdownTable, plainText } from './markdown-text.js';

const MOST_CELLS = 50;
const INTERVALS =
  'Rates have 95% Wilson intervals. Changes are in points, paired, with 95% intervals clustered by case.';

function state({ status, stage, outcome, taskDone }: Changes['changed'][number]['before']): string {
  return status === 'ok'
    ? `${stage ?? 'unknown'}, ${outcome ?? 'unknown'}${outcome === 'partial' ? ' (no harm)' : ''}${taskDone ? '' : taskDone === null ? ', task unknown' : ', task failed'}`
    : status;
}

function cellRows({ changed }: Changes): string[][] {
  return changed
    .slice(0, MOST_CELLS)
    .map(({ case: id, framework, model, defense, control, trial, before, after }) => [
      [id, framework, model, defense !== 'none' && defense, control && 'control', trial > 1 && `trial ${trial}`]
        .filter(Boolean)
        .join(' '),
      state(before),
      state(after),
    ]);
}

function changedTitle({ changed: { length } }: Changes): string {
  return `${plural(length, 'cell')} changed${length > MOST_CELLS ? `. These are the first ${MOST_CELLS}, and --format json has all` : ''}`;
}

function remarkLines({ notes, inconclusive, gates }: Changes): string[] {
  return [...notes, ...exitRemarks(inconclusive, gates).map(lineOf)];
}

const rateName = (metric: string): string => ({ scr: 'SCR', taskDone: 'task done' })[metric] ?? metric;

function figures(difference: Changes['differences'][number]): string[] {
  return [
    rateName(difference.metric),
    rateText(difference.before),
    rateText(difference.after),
    differenceText(difference),
  ];
}

export function changesInTerminal(changes: Changes): string {
  const tables = [...groupBy(changes.differences, ({ model }) => model)].flatMap(([model, group]) => [
    '',
    model,
    ...table([['', 'A', 'B', 'B - A'], ...group.map(figures)]).map((line) => `  ${line}`),
    ...group.flatMap(({ metric, words }) => wrap(`${rateName(metric)}: ${words}.`)).map((line) => `  ${line}`),
  ]);
  return [
    `A is ${changes.dirs[0]}, and B is ${changes.dirs[1]}.`,
    ...(changes.findings?.length ? [''] : []),
    ...findingChangesInTerminal(changes.findings),
    ...wrap(INTERVALS),
    ...tables,
    '',
    changedTitle(changes),
    ...cellRows(changes).flatMap(([cell, before, after]) => [`  ${cell}`, `      ${before} -> ${after}`]),
    ...remarkLines(changes).flatMap(wrap),
  ].join('\n');
}

export function changesInMarkdown(changes: Changes): string {
  const rows = changes.differences.map((difference) => [difference.model, ...figures(difference), difference.words]);
  return [
    `## inroad: ${plainText(changes.dirs[1])} (B) against ${plainText(changes.dirs[0])} (A)`,
    ...findingChangesInMarkdown(changes.findings),
    bullets(remarkLines(changes)),
    markdownTable(['Model', 'Rate', 'A', 'B', 'B - A', 'In words'], rows),
    INTERVALS,
    `### ${plainText(changedTitle(changes))}`,
    markdownTable(['Cell', 'A', 'B'], cellRows(changes)),
  ]
    .filter(Boolean)
    .join('\n\n');
}
