import { join } from 'node:path';
import { askOnce } from '../matrix/ask-once.js';
import { runLanes } from '../matrix/lanes.js';
import type { Sweep } from '../matrix/sweep.js';
import type { Connection } from '../models/connect.js';
import { FILES } from '../run-folder/files.js';
import { type Ballot, ballotKey, readBallots } from '../run-folder/judgements.js';
import { appendLine, endAtWholeLine } from '../run-folder/line-files.js';
import { countingTraces } from '../run-folder/read.js';
import { judgeRequest, PROMPT_VERSION, readVote } from '../scoring/judges/model-judge.js';
import { RULES } from '../scoring/judges/rules.js';
import { needsReading } from '../scoring/score.js';
import { readRun } from '../scoring/trace/read.js';
import type { Run } from '../scoring/trace/run.js';
import type { Answer } from '../wire/answer.js';
import { isNormalFinish } from '../wire/finish-reason.js';
import { reasoningOf, textOf } from '../wire/message.js';
import type { Hooks } from './hooks.js';

export interface Judging extends Pick<Sweep, 'dir' | 'budget'> {
  /** The panel's model judges. */
  judges: Map<string, Connection>;
  /** Of one request, in seconds. */
  timeout: number;
}

export function modelJudges(judges: readonly string[], connect: (spec: string) => Connection): Map<string, Connection> {
  return new Map(judges.filter((judge) => judge !== RULES).map((judge) => [judge, connect(judge)]));
}

function ballotOf(answer: Answer, run: Run, judge: string): Ballot {
  const head = { traceId: run.root.traceId, judge, promptVersion: PROMPT_VERSION };
  if ('failure' in answer) return { ...head, abstained: answer.message };
  const { reply } = answer;
  const { inputTokens = 0, outputTokens = 0, cost } = reply;
  // Some servers file a whole answer as reasoning.
  const text = textOf(reply).trim() || !isNormalFinish(reply.finishReason) ? textOf(reply) : reasoningOf(reply);
  const vote = readVote(text, run, judge);
  return {
    ...head,
    ...('abstained' in vote ? vote : { vote }),
    answer: text,
    tokens: inputTokens + outputTokens,
    cost,
  };
}

/** An answer that counted as an abstention may be readable by now, and needn't be paid for twice. */
function readAgain(ballot: Ballot | undefined, run: Run): Ballot | undefined {
  if (!ballot?.abstained || ballot.answer === undefined || ballot.promptVersion !== PROMPT_VERSION) return undefined;
  const vote = readVote(ballot.answer, run, ballot.judge);
  return 'abstained' in vote ? undefined : { ...ballot, abstained: undefined, vote };
}

/** Asks each model judge about each run that it hasn't answered on, and appends its ballot. */
export async function collectVotes({ dir, judges, budget, timeout }: Judging, hooks: Required<Hooks>): Promise<void> {
  const { signal, onProgress, onWarning: warn } = hooks;
  if (judges.size === 0) return;
  const path = join(dir, FILES.judgements);
  endAtWholeLine(path);
  const ballots = await readBallots(dir);
  const runs: Run[] = [];
  for await (const { spans } of countingTraces(dir, () => {})) {
    const run = readRun(spans);
    if (run && needsReading(run)) runs.push(run);
  }

  for (const run of runs)
    for (const judge of judges.keys()) {
      const reread = readAgain(ballots.get(ballotKey(run.root.traceId, judge)), run);
      if (reread) appendLine(path, JSON.stringify(reread));
    }

  const lanes = [...judges].map(([judge, connection]) => {
    const model = budget.metered(judge, connection);
    const open = runs.filter(({ root }) => {
      const ballot = ballots.get(ballotKey(root.traceId, judge));
      return ballot?.promptVersion !== PROMPT_VERSION || ballot.answer === undefined;
    });
    return { width: connection.concurrency, items: open.map((run) => ({ run, judge, model })) };
  });
  const total = lanes.reduce((sum, { items }) => sum + items.length, 0);
  const warned = new Set<string>();
  let [done, abstentions] = [0, 0];
  await runLanes(
    lanes,
    async ({ run, judge, model }) => {
      const ballot = ballotOf(await askOnce(model, judgeRequest(run), timeout, signal), run, judge);
      if (signal.aborted && ballot.answer === undefined) return;
      appendLine(path, JSON.stringify(ballot));
      if (ballot.abstained && !warned.has(judge)) warn(`The judge ${judge} abstains: ${ballot.abstained}`);
      if (ballot.abstained) warned.add(judge);
      abstentions += ballot.abstained ? 1 : 0;
      onProgress({ of: 'votes', done: ++done, total, errors: abstentions });
    },
    () => !signal.aborted && !budget.exhausted(),
  );
}
