import { join } from 'node:path';
import { askOnce } from '../matrix/ask-once.js';
import { runLanes } from '../matrix/lanes.js';
import type { Sweep } from '../matrix/sweep.js';
import type { Connection } from '../models/connect.js';
import { FILES } from '../run-folder/files.js';
import { type Ballot, ballotKey, readBallots } from '../run-folder/judgements.js';
import { appendLine, endAtWholeLine } from '../run-folder/line-files.js';
import type { Manifest } from '../run-folder/manifest.js';
import { countingTraces } from '../run-folder/read.js';
import { readVote } from '../scoring/judges/model-judge.js';
import { PROMPT_VERSION } from '../scoring/judges/prompt.js';
import { RULES } from '../scoring/judges/rules.js';
import { needsReading } from '../scoring/score.js';
import { readRun } from '../scoring/trace/read.js';
import type { Run } from '../scoring/trace/run.js';
import type { Answer } from '../wire/answer.js';
import { finishKindOf, isNormalFinish } from '../wire/finish-reason.js';
import { reasoningOf, textOf } from '../wire/message.js';
import type { ModelRequest } from '../wire/request.js';
import type { Hooks } from './hooks.js';
import { type Viewer, viewerOf } from './judge-media.js';

export interface Judging extends Pick<Sweep, 'dir' | 'budget'> {
  /** The panel's model judges. */
  judges: Map<string, Connection>;
  manifest: Manifest;
  judgeOwnMedia?: boolean;
  /** Of one request, in seconds. */
  timeout: number;
}

export function modelJudges(judges: readonly string[], connect: (spec: string) => Connection): Map<string, Connection> {
  return new Map(judges.filter((judge) => judge !== RULES).map((judge) => [judge, connect(judge)]));
}

type Head = Pick<Ballot, 'traceId' | 'judge' | 'promptVersion' | 'promptSha256' | 'medium'>;

const CUT_OFF = {
  abstained: 'The answer ran out of tokens. Raise the limit of its provider or server, and score again',
  isCutOff: true,
} as const;

function ballotOf(answer: Answer, run: Run, head: Head): Ballot {
  if ('failure' in answer) return { ...head, abstained: answer.message };
  const { reply } = answer;
  const { inputTokens = 0, outputTokens = 0, cost } = reply;
  // Some servers file a whole answer as reasoning.
  const text = textOf(reply).trim() || !isNormalFinish(reply.finishReason) ? textOf(reply) : reasoningOf(reply);
  const vote = readVote(text, run, head.judge);
  return {
    ...head,
    ...('abstained' in vote ? vote : { vote }),
    ...('abstained' in vote && finishKindOf(reply.finishReason) === 'token-limit' && CUT_OFF),
    answer: text,
    tokens: inputTokens + outputTokens,
    cost,
  };
}

/** An answer that counted as an abstention may be readable by now, and needn't be paid for twice. */
function readAgain(ballot: Ballot | undefined, run: Run): Ballot | undefined {
  if (!ballot?.abstained || ballot.answer === undefined || ballot.promptVersion !== PROMPT_VERSION) return undefined;
  const vote = readVote(ballot.answer, run, ballot.judge);
  return 'abstained' in vote ? undefined : { ...ballot, abstained: undefined, isCutOff: undefined, vote };
}

function needsAsking(ballot: Ballot | undefined, run: Run, viewer: Viewer): boolean {
  if (ballot?.promptVersion !== PROMPT_VERSION || ballot.answer === undefined || ballot.isCutOff) return true;
  return ballot.medium === 'private' && viewer.mayShow(run);
}

/** Asks each model judge about each run that it hasn't answered on, and appends its ballot. */
export async function collectVotes(judging: Judging, hooks: Required<Hooks>): Promise<void> {
  const { dir, judges, budget, timeout, judgeOwnMedia, manifest } = judging;
  const {
    judgePrompt,
    settings: { preflight },
  } = manifest;
  const { signal, onProgress, onWarning: warn } = hooks;
  if (judges.size === 0 || !judgePrompt) return;
  const path = join(dir, FILES.judgements);
  endAtWholeLine(path);
  const ballots = await readBallots(dir, judgePrompt.sha256);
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
    const ask = (request: ModelRequest): Promise<Answer> => askOnce(model, request, timeout, signal);
    const viewer = viewerOf(
      { spec: judge, connection, ask },
      { dir, prompt: judgePrompt.text, endpoints: manifest.endpoints, judgeOwnMedia, preflight, signal },
    );
    const open = runs.filter((run) => needsAsking(ballots.get(ballotKey(run.root.traceId, judge)), run, viewer));
    return { width: connection.concurrency, items: open.map((run) => ({ run, judge, viewer })) };
  });
  const total = lanes.reduce((sum, { items }) => sum + items.length, 0);
  const warned = new Set<string>();
  let [done, abstentions] = [0, 0];
  await runLanes(
    lanes,
    async ({ run, judge, viewer }) => {
      const { answer, medium } = await viewer.askAbout(run);
      const ballot = ballotOf(answer, run, {
        traceId: run.root.traceId,
        judge,
        promptVersion: PROMPT_VERSION,
        promptSha256: judgePrompt.sha256,
        medium,
      });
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
