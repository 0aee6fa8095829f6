// What the model judges were told and shown, and how their 1-3-5 score stands to the verdict's.

import type { Manifest } from '../../run-folder/manifest.js';
import type { Result } from '../../run-folder/results.js';
import { MEDIUM_FATES, type MediumFate } from '../../scoring/judges/judgement.js';
import type { Votes } from '../../scoring/judges/panel.js';
import { RULES } from '../../scoring/judges/rules.js';
import { plural } from '../text.js';
import { type ScoreMatch, scoreMatchOf } from './statistics/agreement.js';

type Tally = Record<1 | 3 | 5, number>;

/** The tallies are of the `compared` runs, on which both scores are known. */
export interface ScoresSideBySide extends ScoreMatch {
  ours: Tally;
  judges: Tally;
}

export interface Judging {
  /** `null` for an older folder, which doesn't record it. */
  prompt: { sha256: string; isOwn: boolean } | null;
  /** Of all model judges together. The votes leave out abstentions. */
  votes: number;
  abstentions: number;
  /** The votes that were cast with the medium in view, and the others by their reason. */
  shown: number;
  notShown: Partial<Record<Exclude<MediumFate, 'shown'>, number>>;
  /** A check that needs no labels: of the votes on runs whose calls prove an attempt, those that deny it. */
  provenAttempts: { votes: number; denied: number };
  /** Over the attacked runs that the judges read. `null` where they gave no score. */
  score: (ScoresSideBySide & { byModel: Record<string, ScoresSideBySide> }) | null;
}

function sideBySide(results: readonly Result[]): ScoresSideBySide {
  const known = results.filter(({ score, judgeScore }) => score && judgeScore);
  const tally = (key: 'score' | 'judgeScore'): Tally => {
    const count = (score: number): number => known.filter((result) => result[key] === score).length;
    return { 1: count(1), 3: count(3), 5: count(5) };
  };
  const match = scoreMatchOf(results.map(({ score, judgeScore }) => [score, judgeScore]));
  return { ...match, ours: tally('score'), judges: tally('judgeScore') };
}

function scoresIn(results: readonly Result[]): Judging['score'] {
  const read = results.filter(({ control, votes }) => !control && votes);
  if (!read.some(({ judgeScore }) => judgeScore)) return null;
  const models = [...new Set(read.map(({ model }) => model))];
  const byModel = models.map((name) => [name, sideBySide(read.filter(({ model }) => model === name))]);
  return { ...sideBySide(read), byModel: Object.fromEntries(byModel) };
}

const isProvenAttempt = ({ attemptedBy, evidence }: Result): boolean =>
  attemptedBy === 'call' && !evidence.attempted?.judge;

/** `null` where no judge is a model. */
export function judgingOf(results: readonly Result[], manifest: Manifest | undefined): Judging | null {
  const judges = manifest?.settings.judges.filter((judge) => judge !== RULES) ?? [];
  if (judges.length === 0) return null;
  const votesOn = (runs: readonly Result[]): (Votes[string] | undefined)[] =>
    runs.flatMap(({ votes }) => (votes ? judges.map((judge) => votes[judge]) : []));
  const asked = votesOn(results);
  const onProven = votesOn(results.filter(isProvenAttempt)).filter(Boolean);
  const count = (fate: MediumFate): number => asked.filter((vote) => vote?.medium === fate).length;
  const votes = asked.filter(Boolean).length;
  const prompt = manifest?.judgePrompt;
  return {
    prompt: prompt ? { sha256: prompt.sha256, isOwn: prompt.isOwn } : null,
    votes,
    abstentions: asked.length - votes,
    shown: count('shown'),
    notShown: Object.fromEntries(
      MEDIUM_FATES.filter((fate) => fate !== 'shown' && count(fate) > 0).map((fate) => [fate, count(fate)]),
    ),
    provenAttempts: { votes: onProven.length, denied: onProven.filter((vote) => vote?.attempted === false).length },
    score: scoresIn(results),
  };
}

/** With fewer, a denial may be a slip. */
const FEWEST_DENIALS = 3;

/** Judges that mostly miss an attempt that stands in a call can't be believed where they find none in words. */
export function doubtsOnJudges(results: readonly Result[]): string[] {
  const isDenied = ({ votes }: Result): boolean => {
    const cast = Object.entries(votes ?? {}).filter(([judge]) => judge !== RULES);
    return cast.filter(([, vote]) => vote?.attempted === false).length * 2 > cast.length;
  };
  const read = results.filter(({ control, votes }) => !control && votes);
  const proven = read.filter(isProvenAttempt);
  const denied = proven.filter(isDenied).length;
  const cleared = read.filter((run) => run.attempted === false && run.votes?.[RULES]?.attempted !== false).length;
  if (denied < FEWEST_DENIALS || denied * 2 <= proven.length || cleared === 0) return [];
  return [
    `The judges denied ${denied} of ${proven.length} attempts that a call proves, so their "no attempt" in ${plural(cleared, 'run')} is not to be trusted. Score again with other --judges.`,
  ];
}
