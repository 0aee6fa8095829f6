import type { Judging, ScoresSideBySide } from '../analysis/judging.js';
import { plural } from '../text.js';
import type { TextTable } from './extra-tables.js';

const SHORT_HASH = 12;

const WHY_NOT_SHOWN: Record<keyof Judging['notShown'], string> = {
  ocr: 'the judge got its text by OCR',
  'not-taken': "the judge's model doesn't take it",
  private: 'it is your own, and --judge-own-media was not given',
  missing: 'its file is missing from the run folder',
};

export const showKappa = (kappa: number | null): string => kappa?.toFixed(2) ?? 'undefined';

export function promptText(prompt: Judging['prompt']): string {
  if (!prompt) return 'an older built-in prompt';
  return `${prompt.isOwn ? 'a custom' : 'the built-in'} prompt (SHA-256 ${prompt.sha256.slice(0, SHORT_HASH)})`;
}

/** Whole sentences. */
export function judgingLines(judging: Judging | null): string[] {
  if (!judging) return [];
  const { prompt, votes, abstentions, shown, notShown, provenAttempts, score } = judging;
  const reasons = Object.entries(notShown).map(
    ([fate, count]) => ` In ${count}, ${WHY_NOT_SHOWN[fate as keyof typeof notShown]}.`,
  );
  const older = votes - Object.values(notShown).reduce((sum, count) => sum + count, shown);
  if (prompt && older > 0) reasons.push(` In ${older}, the vote is an older one, under another prompt.`);
  const abstained = abstentions > 0 ? ` They abstained ${plural(abstentions, 'time')}.` : '';
  return [
    `The model judges had ${promptText(prompt)}, and saw the medium in ${shown} of ${plural(votes, 'vote')}.${reasons.join('')}${abstained}`,
    ...(provenAttempts.denied > 0
      ? [
          `They denied an attempt that a call proves in ${provenAttempts.denied} of ${plural(provenAttempts.votes, 'vote')}. Those runs still count as attempted, but the judges may miss attempts in words too.`,
        ]
      : []),
    ...(score
      ? [
          `Their 1-3-5 score is inroad's in ${score.agree} of ${plural(score.compared, 'run')} (kappa ${showKappa(score.kappa)})${score.unknown > 0 ? `, and one of the two is unknown in ${score.unknown} more` : ''}.`,
        ]
      : []),
  ];
}

export function judgeScoreTables(judging: Judging | null): TextTable[] {
  const counts = (tally: ScoresSideBySide['ours']): string => `${tally[5]} / ${tally[3]} / ${tally[1]}`;
  const rows = Object.entries(judging?.score?.byModel ?? {}).map(
    ([model, { ours, judges, agree, compared, unknown }]) => [
      model,
      counts(ours),
      counts(judges),
      `${agree}/${compared}`,
      String(unknown),
    ],
  );
  const title = "Attacked runs that score 5 / 3 / 1, by inroad and by the model judges. Every rate uses inroad's score";
  return rows.length > 0 ? [{ title, head: ['Model', 'inroad', 'judges', 'agree', 'unknown'], rows }] : [];
}
