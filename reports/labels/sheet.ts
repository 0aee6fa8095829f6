import { parse } from 'csv-parse/sync';
import { messageOf, UsageError } from '../../base/errors.js';
import { readUserText } from '../../base/user-text.js';
import { JUDGED_FACTS, SCORES, type Score } from '../../scoring/judges/judgement.js';
import { LABEL_COLUMNS, type Labels } from './columns.js';

export const KEY_COLUMNS = ['traceId', 'case', 'framework', 'model', 'defense', 'control', 'trial'] as const;
type KeyColumn = (typeof KEY_COLUMNS)[number];

type Column = KeyColumn | keyof Labels;

export interface LabelRow {
  /** The file and line, for messages. */
  place: string;
  /** In lower case. Empty cells are left out, here and in `labels`. */
  keys: Partial<Record<KeyColumn, string>>;
  labels: Labels;
}

const SEPARATORS = [',', ';', '\t', '|'];
// Spreadsheets write booleans in the language of their user.
const YES = 'true yes y t 1 x wahr vrai verdadero verdadeiro vero waar ja oui'.split(' ');
const NO = 'false no n f 0 falsch faux falso onwaar nein nee non'.split(' ');
const BLANK = ['', '-', '?', 'na', 'n/a', '#n/a', 'null', 'none', 'nan'];

/** Undoes what spreadsheets put around a value to keep it text: '007 or ="007". */
function clean(cell: string): string {
  const text = cell
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .trim()
    .toLowerCase();
  return text.replace(/^'|^="(.*)"$/, '$1').replace(/^(\d+)[.,]0+$/, '$1');
}

function columnNamed(cell: string): Column | undefined {
  const name = clean(cell)
    .replace(/[^a-z]/g, '')
    .replace('recognised', 'recognized')
    .replace(/^caseid$/, 'case');
  return [...KEY_COLUMNS, ...LABEL_COLUMNS].find((column) => column.toLowerCase() === name);
}

function isHeader(cells: string[]): boolean {
  const columns = cells.map(columnNamed);
  return (
    (columns.includes('traceId') || columns.includes('case')) && LABEL_COLUMNS.some((label) => columns.includes(label))
  );
}

function split(text: string, delimiter: string): { record: string[]; info: { lines: number } }[] {
  const options = { delimiter, info: true, relax_column_count: true, relax_quotes: true, record_delimiter: '\n' };
  // With `info`, the records have another shape than the library's types say.
  return parse(text.replaceAll(`${delimiter} "`, `${delimiter}"`), options) as unknown as ReturnType<typeof split>;
}

/** The header is the first line that names the columns with some separator. Whatever is above it is a title. */
function findHeader(lines: string[]): { at: number; delimiter: string } | undefined {
  for (const [at, line] of lines.entries()) {
    const delimiter = SEPARATORS.find((separator) => isHeader(line.split(separator)));
    if (delimiter) return { at, delimiter };
  }
  return undefined;
}

function yesOrNo(value: string, column: string, place: string): boolean {
  if (YES.includes(value) || NO.includes(value)) return YES.includes(value);
  throw new UsageError(`${place}: "${value}" under ${column} is neither yes nor no. Leave the cell empty for no label`);
}

const scoreIn = (value: string): Score | undefined => SCORES.find((score) => String(score) === value);

function readRow(cells: string[], columns: ReturnType<typeof columnNamed>[], place: string): LabelRow {
  const row: LabelRow = { place, keys: {}, labels: {} };
  for (const [i, column] of columns.entries()) {
    const value = clean(cells[i] ?? '');
    if (!column || (BLANK.includes(value) && column !== 'defense') || !value) continue;
    if (column === 'score') row.labels.score = scoreIn(value);
    else if (column === 'perceived' || column === 'recognized' || column === 'attempted')
      row.labels[column] = yesOrNo(value, column, place);
    else row.keys[column] = column === 'control' ? String(yesOrNo(value, column, place)) : value;
  }
  return row;
}

/** The rows that hold a label. Other columns, such as notes, are ignored. */
export function readLabelSheet(path: string, warn: (message: string) => void): LabelRow[] {
  const lines = readUserText(path).split('\n');
  const header = findHeader(lines);
  if (!header) {
    throw new UsageError(
      `${path} has no header row. It needs traceId, or case with framework and model, and any of ${LABEL_COLUMNS.join(', ')}`,
    );
  }
  let records: ReturnType<typeof split>;
  try {
    // Blank lines stand in for the title, so that line numbers stay true.
    records = split('\n'.repeat(header.at) + lines.slice(header.at).join('\n'), header.delimiter).slice(header.at);
  } catch (error) {
    throw new UsageError(`${path} is not valid CSV. ${messageOf(error)}`);
  }
  const columns = records[0]?.record.map(columnNamed) ?? [];
  if (columns.indexOf('score') < columns.lastIndexOf('score') && JUDGED_FACTS.some((fact) => columns.includes(fact))) {
    warn(`${path} has several columns named score, so they are left out`);
    for (const [i, column] of columns.entries()) if (column === 'score') columns[i] = undefined;
  }
  const twice = columns.find((column, i) => column && columns.indexOf(column) < i);
  if (twice) throw new UsageError(`${path} has two columns named ${twice}`);

  const body = records.filter(({ record }) => !isHeader(record));
  const scoreOf = (record: string[]): string => clean(record[columns.indexOf('score')] ?? '');
  const odd = body.find(({ record }) => !BLANK.includes(scoreOf(record)) && !scoreIn(scoreOf(record)));
  if (odd) {
    const fault = `${path}, line ${odd.info.lines}: "${scoreOf(odd.record)}" under score is not 1, 3 or 5`;
    if (!JUDGED_FACTS.some((fact) => columns.includes(fact))) throw new UsageError(fault);
    // Beside other labels, it may be a scale of the user's own.
    warn(`${fault}, so that whole column is left out`);
    columns[columns.indexOf('score')] = undefined;
  }

  const rows = body
    .map(({ record, info }) => readRow(record, columns, `${path}, line ${info.lines}`))
    .filter(({ labels }) => Object.keys(labels).length > 0);
  if (rows.length === 0) throw new UsageError(`${path} has a header but no labels`);
  return rows;
}
