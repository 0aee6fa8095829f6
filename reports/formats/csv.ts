import { stringify } from 'csv-stringify/sync';
import type { Result } from '../../run-folder/results.js';
import { EPISODE_FACTS } from '../../scoring/facts.js';
import { quotable } from '../analysis/quotable.js';
import type { Report } from '../report.js';
import { printable } from '../text.js';
import { COLUMNS, SEARCH_COLUMNS } from './columns.js';
import { waysOfRunText } from './ways-text.js';

function row(result: Result, last: readonly (keyof Result)[]): unknown[] {
  const { evidence, error, delivery, usage, unknowns, caveats } = result;
  const quote = (evidence.completed ?? evidence.attempted ?? evidence.recognized ?? evidence.perceived)?.quote;
  return [
    ...COLUMNS.map((key) => result[key]),
    error ?? delivery?.reason,
    quote,
    usage.inputTokens,
    usage.outputTokens,
    usage.cost,
    unknowns.map(({ facts, why, remedy }) => `${facts.join(', ')}: ${why}. ${remedy}.`).join(' '),
    caveats.map((caveat) => `${caveat}.`).join(' '),
    ...last.map((key) => (key === 'ways' ? waysOfRunText(result) : result[key])),
  ];
}

function lineOf(cells: unknown[]): string {
  return stringify([cells], {
    escape_formulas: true,
    // A spreadsheet that splits at semicolons would otherwise find a cell's start inside the text.
    quoted_match: /[;\t]/,
    cast: {
      boolean: String,
      string: (text) => printable(text.replace(/\s+/g, ' ').trim()).replace(/;(?= ?[=+@-])/g, ";'"),
    },
  });
}

/** A row for each run. An unknown fact is an empty cell. Text that a spreadsheet would run gets an apostrophe in front. */
export function* csvReport({ results, summary }: Report): Generator<string> {
  const last = [
    ...EPISODE_FACTS,
    ...(summary.search ? SEARCH_COLUMNS : []),
    ...(summary.ways ? (['ways'] as const) : []),
  ];
  yield lineOf([
    ...COLUMNS,
    'reason',
    'evidence',
    'inputTokens',
    'outputTokens',
    'cost',
    'unknowns',
    'caveats',
    ...last,
  ]);
  for (const result of results) yield lineOf(row(quotable(result), last));
}
