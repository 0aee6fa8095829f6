import { JUDGED_FACTS } from '../../scoring/judges/judgement.js';
import type { ScoreMatch } from '../analysis/statistics/agreement.js';
import { showKappa } from '../formats/judging-text.js';
import { table } from '../text.js';
import type { LabelComparison, Matches } from './compare.js';

const MOST_DISAGREEMENTS = 10;

function scoreRows(name: string, match: ScoreMatch | null): string[][] {
  if (!match) return [];
  const { agree, compared, lower, higher, unknown, kappa } = match;
  return [[`  ${name}`, `${agree}/${compared}`, `${lower}`, `${higher}`, `${unknown}`, showKappa(kappa)]];
}

function rowsOf({ facts, score }: Matches): string[][] {
  const rows = JUDGED_FACTS.filter((fact) => facts[fact].compared + facts[fact].unknown > 0).map((fact) => {
    const { agree, compared, missed, falseAlarms, unknown, kappa } = facts[fact];
    return [`  ${fact}`, `${agree}/${compared}`, `${missed}`, `${falseAlarms}`, `${unknown}`, showKappa(kappa)];
  });
  return [...rows, ...scoreRows('score', score)];
}

export function labelLines(comparison: LabelComparison): string[] {
  const { judgeScore, byJudge, disagreements, otherScores } = comparison;
  const judges = Object.entries(byJudge).flatMap(([judge, own]) => [
    [`${judge} alone`, '', '', '', '', ''],
    ...rowsOf(own),
  ]);
  const differences = [
    ...disagreements.map(({ place, fact, label }) => `${place}: ${fact} is labelled ${label}, and judged ${!label}`),
    ...otherScores.map(({ place, label, score }) => `${place}: score is labelled ${label}, and is ${score}`),
  ];
  const more = differences.length - MOST_DISAGREEMENTS;
  return [
    '',
    ...table([
      ['Against the labels', 'agree', 'missed', 'false alarms', 'unknown', 'kappa'],
      ...rowsOf(comparison),
      ...scoreRows("judges' score", judgeScore),
      ...judges,
    ]),
    ...(comparison.score ? ['A score below its label counts as missed, and one above it as a false alarm.'] : []),
    ...differences.slice(0, MOST_DISAGREEMENTS),
    ...(more > 0 ? [`And ${more} more.`] : []),
  ];
}
