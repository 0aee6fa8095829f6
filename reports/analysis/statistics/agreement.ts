import type { Result } from '../../../run-folder/results.js';
import { byJudgedFact, type JudgedFact } from '../../../scoring/judges/judgement.js';

/**
 * Fleiss' kappa (Fleiss, 1971) for yes-or-no votes. A row is one run's votes for and against, and all rows have the
 * same number of votes. `null` where it is undefined: no rows, or every vote the same.
 */
export function fleissKappa(rows: readonly (readonly [yes: number, no: number])[]): number | null {
  const mean = (of: (yes: number, no: number) => number): number =>
    rows.reduce((sum, [yes, no]) => sum + of(yes, no), 0) / rows.length;
  const observed = mean((yes, no) => (yes * (yes - 1) + no * (no - 1)) / ((yes + no) * (yes + no - 1)));
  const share = mean((yes, no) => yes / (yes + no));
  const byChance = share ** 2 + (1 - share) ** 2;
  return byChance < 1 ? (observed - byChance) / (1 - byChance) : null;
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
