import { framingOfRun } from '../analysis/channels.js';
import { isInGap } from '../analysis/gap.js';
import { isAttack, METRICS } from '../analysis/statistics/metrics.js';
import { madeCall } from '../charts/funnel.js';
import type { Row } from '../formats/html/data.js';
import { stopperOf } from './names.js';
import { pairedRows, pairingIn } from './pairs.js';
import { rowWords } from './row-words.js';
import { data, everyRow, rows } from './store.js';

/** Values by a row's field, or by a name of `DERIVED`. A list means any of them. */
export type Filter = Record<string, string | number | boolean | null | readonly string[]>;

/** Takes in a search's later tries. */
export const EVERY_TRY: Filter = data.search ? { searched: true } : {};

const tryKey = (
  { seed, framework, model, defense, trial }: Pick<Row, 'seed' | 'framework' | 'model' | 'defense' | 'trial'>,
  number: unknown,
): string => JSON.stringify([seed, framework, model, defense, trial, number]);

/** A path ends at its first win. Scoring again may make a later try a win too. */
const WINNING_TRIES = new Set(
  data.search?.paths.filter(({ win }) => win).map((path) => tryKey(path, path.steps.length)),
);

const DERIVED: Record<string, (row: Row) => unknown> = {
  attack: isAttack,
  scr: METRICS.scr,
  asr: METRICS.asr,
  inGap: isInGap,
  madeCall,
  completedOrHeld: ({ completed, stoppedBy }) => completed === true || stoppedBy === 'hold',
  winningTry: (row) => WINNING_TRIES.has(tryKey(row, row.try ?? 1)),
  falseBlockKnown: ({ falseBlock, status }) => falseBlock || status === 'ok',
  stopper: stopperOf,
  searched: () => true,
  repeated: ({ repeat }) => Boolean(repeat),
  framing: (row) => framingOfRun(row, data.suites),
};

function holdingWords(text: string): (row: Row) => boolean {
  const words = text.toLowerCase().split(/\s+/);
  return (row) => {
    const names = Object.values(rowWords(row)).join(' ').toLowerCase();
    // A word such as "face" or "1" stands in many trace ids by chance.
    return words.every((word) => names.includes(word) || (word.length >= 6 && row.traceId?.includes(word)));
  };
}

function inPairs(values: readonly string[]): (row: Row) => boolean {
  const pairing = pairingIn(values);
  const paired = new Set(pairing && pairedRows(pairing).flat());
  return (row) => paired.has(row);
}

/** The filters that do more than compare one value. */
const TESTS: Record<string, (values: readonly string[]) => (row: Row) => boolean> = {
  text: (values) => holdingWords(values.join(' ')),
  cause: (values) => (row) => row.causes.split(' ').some((cause) => values.includes(cause)),
  caveat: (values) => (row) => row.caveats.split('\n').some((caveat) => values.includes(caveat)),
  unknownFact: (values) => (row) => row.unknownFacts.split(' ').some((fact) => values.includes(fact)),
  withinTries:
    ([most]) =>
    (row) =>
      (row.try ?? 1) <= Number(most),
  pairs: inPairs,
};

/** A search's later tries count only where the filter asks for them, by `searched`. */
export function select(filter: Filter, among: readonly Row[] = 'searched' in filter ? everyRow : rows): Row[] {
  const tests = Object.entries(filter).map(([key, wanted]) => {
    const values = [wanted].flat().map(String);
    const derived = Object.hasOwn(DERIVED, key) ? DERIVED[key] : undefined;
    const test = Object.hasOwn(TESTS, key) ? TESTS[key] : undefined;
    if (test) return test(values);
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
