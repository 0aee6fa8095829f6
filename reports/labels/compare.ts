import { UsageError } from '../../base/errors.js';
import type { Result } from '../../run-folder/results.js';
import { byJudgedFact, JUDGED_FACTS, type JudgedFact, type Score } from '../../scoring/judges/judgement.js';
import { RULES } from '../../scoring/judges/rules.js';
import { fleissKappa, type ScoreMatch, scoreMatchOf } from '../analysis/statistics/agreement.js';
import type { Labels } from './columns.js';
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

export interface Matches {
  facts: Record<JudgedFact, LabelMatch>;
  /** `null` where no score is labelled, or the judge gives none. */
  score: ScoreMatch | null;
}

/** Its own matches are the verdict's. */
export interface LabelComparison extends Matches {
  /** The score of the model judges' majority, where there are several. */
  judgeScore: ScoreMatch | null;
  /** Each judge's own votes, without the mechanical facts. Empty for `rules` alone. An abstention is unknown. */
  byJudge: Record<string, Matches>;
  disagreements: { place: string; traceId: string | null; fact: JudgedFact; label: boolean }[];
  /** Where the verdict's score is not the labelled one. */
  otherScores: { place: string; traceId: string | null; label: Score; score: Score }[];
}

type Labelled<Label> = { place: string; result: Result; label: Label };
type Answers = Record<JudgedFact, boolean | null> & { score?: Score | null };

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

/** One label for each run that has one in that column. */
function labelsUnder<Column extends keyof Labels>(
  column: Column,
  rows: readonly (LabelRow & { result: Result })[],
): Labelled<NonNullable<Labels[Column]>>[] {
  const found = new Map<Result, Labelled<NonNullable<Labels[Column]>>>();
  for (const { place, result, labels } of rows) {
    const label = labels[column] as NonNullable<Labels[Column]> | undefined;
    const earlier = found.get(result);
    if (label === undefined || earlier?.label === label) continue;
    if (earlier) throw new UsageError(`${place}: ${column} contradicts ${earlier.place}, which is the same run`);
    found.set(result, { place, result, label });
  }
  return [...found.values()];
}

function factMatchOf(pairs: readonly (readonly [label: boolean, answer: boolean | null])[]): LabelMatch {
  const known = pairs.filter(([, answer]) => answer !== null);
  const count = (label: boolean, answer: boolean): number =>
    known.filter((pair) => pair[0] === label && pair[1] === answer).length;
  return {
    compared: known.length,
    agree: count(true, true) + count(false, false),
    missed: count(true, false),
    falseAlarms: count(false, true),
    unknown: pairs.length - known.length,
    kappa: fleissKappa(known.map((pair) => pair.filter(Boolean).length).map((yes) => [yes, 2 - yes])),
  };
}

/** Sets a person's labels beside the verdicts. A row that fits no run, or several, is an error: none is skipped. */
export function compareLabels(rows: readonly LabelRow[], results: readonly Result[]): LabelComparison {
  const placed = rows.map((row) => ({ ...row, result: resultFor(row, results) }));
  const facts = byJudgedFact((fact) => labelsUnder(fact, placed));
  const scores = labelsUnder('score', placed);
  const matchScores = (scoreOf: (result: Result) => Score | null | undefined): ScoreMatch | null =>
    scores.length > 0 ? scoreMatchOf(scores.map(({ label, result }) => [label, scoreOf(result)])) : null;
  const matches = (answersOf: (result: Result) => Answers | null | undefined): Matches => ({
    facts: byJudgedFact((fact) =>
      factMatchOf(facts[fact].map(({ label, result }) => [label, answersOf(result)?.[fact] ?? null])),
    ),
    score: matchScores((result) => answersOf(result)?.score),
  });
  const ownMatches = (judge: string): Matches => ({
    ...matches(({ votes }) => votes?.[judge]),
    ...(judge === RULES && { score: null }),
  });

  const judges = Object.keys(results.find(({ votes }) => votes)?.votes ?? {});
  const models = judges.filter((judge) => judge !== RULES);
  return {
    ...matches((result) => result),
    judgeScore: models.length > 1 ? matchScores(({ judgeScore }) => judgeScore) : null,
    byJudge: Object.fromEntries((models.length > 0 ? judges : []).map((judge) => [judge, ownMatches(judge)])),
    disagreements: placed.flatMap(({ place, result }) =>
      JUDGED_FACTS.flatMap((fact) => {
        const label = facts[fact].find((labelled) => labelled.place === place)?.label;
        return label !== undefined && result[fact] === !label ? { place, traceId: result.traceId, fact, label } : [];
      }),
    ),
    otherScores: scores.flatMap(({ place, label, result: { traceId, score } }) =>
      score && score !== label ? { place, traceId, label, score } : [],
    ),
  };
}
