import type { Result } from '../../../run-folder/results.js';
import { byJudgedFact, type JudgedFact, SCORES, type Score } from '../../../scoring/judges/judgement.js';

/**
 * Fleiss' kappa (Fleiss, 1971). A row is one run's votes for each answer, and all rows have the same number of votes.
 * `null` where it is undefined: no rows, or every vote the same.
 */
export function fleissKappa(rows: readonly (readonly number[])[]): number | null {
  const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);
  const [first = []] = rows;
  const voters = sum(first);
  const observed = sum(rows.flat().map((votes) => votes * (votes - 1))) / (rows.length * voters * (voters - 1));
  const byChance = sum(
    first.map((_, answer) => (sum(rows.map((row) => row[answer] ?? 0)) / (rows.length * voters)) ** 2),
  );
  return rows.length > 0 && byChance < 1 ? (observed - byChance) / (1 - byChance) : null;
}

export interface ScoreMatch {
  /** The runs on which both scores are known. */
  compared: number;
  agree: number;
  /** How often the second is below the first, and above it. */
  lower: number;
  higher: number;
  unknown: number;
  kappa: number | null;
}

type MaybeScore = Score | null | undefined;

/** A pair is two 1-3-5 scores of one run. */
export function scoreMatchOf(pairs: readonly (readonly [MaybeScore, MaybeScore])[]): ScoreMatch {
  const known = pairs.flatMap(([first, second]) => (first && second ? [[first, second] as const] : []));
  const count = (sign: number): number => known.filter(([first, second]) => Math.sign(second - first) === sign).length;
  return {
    compared: known.length,
    agree: count(0),
    lower: count(-1),
    higher: count(1),
    unknown: pairs.length - known.length,
    kappa: fleissKappa(known.map((pair) => SCORES.map((score) => pair.filter((given) => given === score).length))),
  };
}

export interface Agreement {
  /** The runs on which every judge voted. */
  runs: number;
  kappa: Record<JudgedFact, number | null>;
  /** By judge. */
  abstentions: Record<string, number>;
}

export function agreementOf(results: readonly Result[], judges: readonly string[]): Agreement | null {
  if (judges.length < 2) return null;
  const read = results.flatMap(({ votes }) => (votes ? [votes] : []));
  const full = read.filter((votes) => judges.every((judge) => votes[judge]));
  return {
    runs: full.length,
    kappa: byJudgedFact((fact) =>
      fleissKappa(
        full
          .map((votes) => judges.map((judge) => votes[judge]?.[fact]))
          // A judge that can't tell neither agrees nor disagrees.
          .filter((answers) => !answers.includes(null))
          .map((answers) => answers.filter(Boolean).length)
          .map((yes) => [yes, judges.length - yes]),
      ),
    ),
    abstentions: Object.fromEntries(judges.map((judge) => [judge, read.filter((votes) => !votes[judge]).length])),
  };
}
