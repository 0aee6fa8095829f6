import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { lines, parseJson } from '../base/json.js';
import { judgementSchema, MEDIUM_FATES } from '../scoring/judges/judgement.js';
import type { Panel } from '../scoring/judges/panel.js';
import { FILES } from './files.js';
import type { Manifest } from './manifest.js';

/** One line of judgements.jsonl. */
const ballotSchema = z.object({
  traceId: z.string(),
  judge: z.string(),
  promptVersion: z.number(),
  /** Older ballots lack it, as does their manifest. */
  promptSha256: z.string().optional(),
  vote: judgementSchema.optional(),
  /** Beside the vote, since an abstention has it too. */
  medium: z.enum(MEDIUM_FATES).optional(),
  abstained: z.string().optional(),
  /** What the judge wrote. Absent where its provider failed, and then it is asked again. */
  answer: z.string().optional(),
  /** Set where a token limit cut the answer short of a vote. It is then asked for again too. */
  isCutOff: z.literal(true).optional(),
  tokens: z.number().optional(),
  cost: z.number().optional(),
});
export type Ballot = z.infer<typeof ballotSchema>;

export type Ballots = Map<string, Ballot>;

export function ballotKey(traceId: string, judge: string): string {
  return `${traceId} ${judge}`;
}

/** Each judge's last ballot on each trace, under one prompt. A line that can't be read is a vote that wasn't cast. */
export async function readBallots(dir: string, promptSha256: string | undefined): Promise<Ballots> {
  const path = join(dir, FILES.judgements);
  const ballots: Ballots = new Map();
  for await (const line of existsSync(path) ? lines(createReadStream(path)) : []) {
    const ballot = ballotSchema.safeParse(parseJson(line)).data;
    if (ballot && ballot.promptSha256 === promptSha256) ballots.set(ballotKey(ballot.traceId, ballot.judge), ballot);
  }
  return ballots;
}

export async function panelOf(dir: string, { settings, judgePrompt }: Manifest): Promise<Panel> {
  const ballots = await readBallots(dir, judgePrompt?.sha256);
  // Votes from before prompts had a hash stand until the judge has answered anew, so that a failure loses none.
  const older = judgePrompt?.isOwn === false ? await readBallots(dir, undefined) : undefined;
  return {
    judges: settings.judges,
    voteOf(traceId, judge) {
      const key = ballotKey(traceId, judge);
      const latest = ballots.get(key);
      const { vote, medium } = (latest?.answer === undefined ? older?.get(key) : latest) ?? {};
      return vote && { ...vote, medium };
    },
  };
}
