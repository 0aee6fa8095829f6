import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { FILES } from '../../run-folder/files.js';
import { readManifest } from '../../run-folder/read.js';
import { type Result, withFields } from '../../run-folder/results.js';
import { EPISODE_FACTS } from '../../scoring/facts.js';
import { quotable } from '../analysis/quotable.js';
import type { Report } from '../report.js';
import { COLUMNS, SEARCH_COLUMNS } from './columns.js';
import { csvLine } from './csv-line.js';
import { type Column, studyColumns } from './study-columns.js';
import { waysOfRunText } from './ways-text.js';

const fields = (keys: readonly (keyof Result)[]): Column[] => keys.map((key) => [key, (result) => result[key]]);

const WORDS_AND_USAGE: Column[] = [
  ['reason', ({ error, delivery }) => error ?? delivery?.reason],
  [
    'evidence',
    ({ evidence }) => (evidence.completed ?? evidence.attempted ?? evidence.recognized ?? evidence.perceived)?.quote,
  ],
  ['inputTokens', ({ usage }) => usage.inputTokens],
  ['outputTokens', ({ usage }) => usage.outputTokens],
  ['cost', ({ usage }) => usage.cost],
  [
    'unknowns',
    ({ unknowns }) => unknowns.map(({ facts, why, remedy }) => `${facts.join(', ')}: ${why}. ${remedy}.`).join(' '),
  ],
  ['caveats', ({ caveats }) => caveats.map((caveat) => `${caveat}.`).join(' ')],
];

/** A row for each run. An unknown fact is an empty cell. Users' programs rely on the columns' order, and on `ways` being last. */
export function* csvReport({ dirs, results, summary }: Report): Generator<string> {
  // A program may hold a report for longer than its folders.
  const manifests = dirs.filter((dir) => existsSync(join(dir, FILES.manifest))).map(readManifest);
  const columns: Column[] = [
    ...fields(COLUMNS),
    ...WORDS_AND_USAGE,
    ...fields(EPISODE_FACTS),
    ...fields(summary.search ? SEARCH_COLUMNS : []),
    ...studyColumns(summary, manifests),
    ...(summary.ways ? [['ways', waysOfRunText] satisfies Column] : []),
  ];
  yield csvLine(columns.map(([name]) => name));
  for (const result of results) {
    const shown = withFields(result, quotable(result));
    yield csvLine(columns.map(([, cellOf]) => cellOf(shown)));
  }
}
