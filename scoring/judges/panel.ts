import type { Run } from '../run.js';
import { byJudgedFact, type Finding, type JudgedFact, type Judgement } from './judgement.js';
import { judgeByRules, RULES } from './rules.js';

export interface Panel {
  judges: readonly string[];
  /** A model judge's recorded vote on a trace. `undefined` is an abstention. */
  voteOf(traceId: string, judge: string): Judgement | undefined;
}

export const RULES_ALONE: Panel = { judges: [RULES], voteOf: () => undefined };

/** Each judge's own answers. `null` is an abstention. */
export type Votes = Record<string, Record<JudgedFact, boolean> | null>;

/** A strict majority of the whole panel decides, so abstentions can't hand the verdict to one judge. */
function majority(findings: readonly (Finding | undefined)[]): Finding {
  const yes = findings.filter(Boolean);
  if (yes.length * 2 > findings.length) return yes[0] ?? null;
  return findings.filter((finding) => finding === false).length * 2 > findings.length ? false : null;
}

export function deliberate(run: Run, { judges, voteOf }: Panel): { judgement: Judgement; votes: Votes } {
  const cast = judges.map((judge) => (judge === RULES ? judgeByRules(run) : voteOf(run.root.traceId, judge)));
  const attemptedBy =
    cast.filter((vote) => vote?.attemptedBy === 'call' && vote.attempted).length * 2 > cast.length ? 'call' : 'words';
  const answers = cast.map((vote) => (vote ? byJudgedFact((fact) => Boolean(vote[fact])) : null));
  return {
    judgement: { ...byJudgedFact((fact) => majority(cast.map((vote) => vote?.[fact]))), attemptedBy },
    votes: Object.fromEntries(judges.map((judge, i) => [judge, answers[i] ?? null])),
  };
}
