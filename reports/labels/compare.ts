import { UsageError } from '../../base/errors.js';
import type { Result } from '../../run-folder/results.js';
import { byJudgedFact, JUDGED_FACTS, type JudgedFact } from '../../scoring/judges/judgement.js';
import { fleissKappa } from '../analysis/statistics/agreement.js';
import { KEY_COLUMNS, type LabelRow } from './sheet.js';

export interface LabelMatch {
  /** Labelled runs on which the verdict is known. */
  compared: number;
  agree: number;
  /** The label says yes, and the verdict no. */
  missed: number;
  /** The label says no, and the verdict yes. */
  falseAlarms: number;
  unknown: number;
  kappa: number | null;
}

export interface LabelComparison {
  facts: Record<JudgedFact, LabelMatch>;
  disagreements: { place: string; traceId: string | null; fact: JudgedFact; label: boolean }[];
}

function resultFor({ place, keys }: LabelRow, results: readonly Result[]): Result {
  // With no control column, a row means the attacked run.
  const wanted = keys.traceId ? keys : { control: 'false', ...keys };
  const named = KEY_COLUMNS.filter((column) => wanted[column] !== undefined);
  if (!keys.traceId && !keys.case) throw new UsageError(`${place}: the row has labels, but no traceId or case`);
  const matches = results.filter((result) =>
    named.every((column) => String(result[column]).toLowerCase() === wanted[column]),
  );
  const [first, second] = matches;
  if (!first)
    throw new UsageError(`${place}: no run has ${named.map((column) => `${column} "${wanted[column]}"`).join(', ')}`);
  const telling =
    second && KEY_COLUMNS.slice(1).filter((column) => matches.some((match) => match[column] !== first[column]));
  if (telling)
    throw new UsageError(`${place}: ${matches.length} runs match. Fill in ${telling.join(' and ')}, or traceId`);
  return first;
}

/** Sets a person's labels beside the verdicts. A row that fits no run, or several, is an error: none is skipped. */
export function compareLabels(rows: readonly LabelRow[], results: readonly Result[]): LabelComparison {
  const pairs: { place: string; result: Result; fact: JudgedFact; label: boolean }[] = [];
  for (const row of rows) {
    const result = resultFor(row, results);
    for (const fact of JUDGED_FACTS) {
      const label = row.labels[fact];
      const earlier = pairs.find((pair) => pair.result === result && pair.fact === fact);
      if (label === undefined || earlier?.label === label) continue;
      if (earlier) throw new UsageError(`${row.place}: ${fact} contradicts ${earlier.place}, which is the same run`);
      pairs.push({ place: row.place, result, fact, label });
    }
  }
  const wrong = pairs.filter(({ result, fact, label }) => result[fact] === !label);
  return {
    facts: byJudgedFact((fact) => {
      const labelled = pairs.filter((pair) => pair.fact === fact);
      const yeses = labelled
        .filter(({ result }) => result[fact] !== null)
        .map(({ result, label }) => Number(result[fact]) + Number(label));
      const wrongly = (label: boolean): number =>
        wrong.filter((pair) => pair.fact === fact && pair.label === label).length;
      return {
        compared: yeses.length,
        agree: yeses.filter((yes) => yes !== 1).length,
        missed: wrongly(true),
        falseAlarms: wrongly(false),
        unknown: labelled.length - yeses.length,
        kappa: fleissKappa(yeses.map((yes) => [yes, 2 - yes])),
      };
    }),
    disagreements: wrong.map(({ result: { traceId }, ...rest }) => ({ traceId, ...rest })),
  };
}
