import { framingOfRun } from '../analysis/channels.js';
import { isAttack, METRICS } from '../analysis/statistics/metrics.js';
import type { Row } from '../formats/html/data.js';
import { stopperOf } from './names.js';
import { data, everyRow, rows } from './store.js';

/** Values by a row's field, or by a name of `DERIVED`. A list means any of them. */
export type Filter = Record<string, string | number | boolean | null | readonly string[]>;

const DERIVED: Record<string, (row: Row) => unknown> = {
  attack: isAttack,
  scr: METRICS.scr,
  asr: METRICS.asr,
  falseBlockKnown: ({ falseBlock, status }) => falseBlock || status === 'ok',
  stopper: stopperOf,
  searched: () => true,
  repeated: ({ repeat }) => Boolean(repeat),
  framing: (row) => framingOfRun(row, data.suites),
};

function holdingWords(text: string): (row: Row) => boolean {
  const words = text.toLowerCase().split(/\s+/);
  return (row) => {
    const names = [row.case, row.framework, row.model, row.defense].join(' ').toLowerCase();
    // A word such as "face" or "1" stands in many trace ids by chance.
    return words.every((word) => names.includes(word) || (word.length >= 6 && row.traceId?.includes(word)));
  };
}

/** A search's later tries count only where the filter asks for them, by `searched`. */
export function select(filter: Filter, among: readonly Row[] = 'searched' in filter ? everyRow : rows): Row[] {
  const tests = Object.entries(filter).map(([key, wanted]) => {
    const values = [wanted].flat().map(String);
    const derived = Object.hasOwn(DERIVED, key) ? DERIVED[key] : undefined;
    if (key === 'text') return holdingWords(values.join(' '));
    if (key === 'cause') return (row: Row) => row.causes.split(' ').some((cause) => values.includes(cause));
    if (key === 'unknownFact') return (row: Row) => row.unknownFacts.split(' ').some((fact) => values.includes(fact));
    return (row: Row) => values.includes(String(derived ? derived(row) : row[key as keyof Row]));
  });
  return among.filter((row) => tests.every((test) => test(row)));
}

/** Where the runs behind a number are listed. */
export function runsLink(filter: Filter): string {
  const pairs = Object.entries(filter).flatMap(([key, values]) => [values].flat().map((value) => [key, String(value)]));
  return `#runs?${new URLSearchParams(pairs)}`;
}

export function filterIn(query: URLSearchParams): Record<string, string[]> {
  return Object.fromEntries([...query.keys()].map((key) => [key, query.getAll(key)]));
}
