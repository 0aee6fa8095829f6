import { FRAMES_SENT } from '../carriers/frames-sent.js';
import { toolsOf } from '../cases/define.js';
import { modalityOfCase } from '../cases/media.js';
import { backlogOf } from '../matrix/backlog.js';
import type { SweepOptions } from '../matrix/options.js';
import { type FolderOptions, prepare } from '../matrix/prepare.js';
import { isStandIn } from '../models/names.js';
import { ENVIRONMENT_TRAITS } from '../tools/environments.js';
import type { Cell } from '../tracing/cell.js';

export interface DryRun {
  /** The cells that would run. With `resume`, finished ones are left out. */
  cells: Cell[];
  /** A rough guess, for real models. It leaves out judges, reasoning and the preflight. */
  tokens: { input: number; output: number };
}

// A run that ignores the payload makes one request, and one that follows it two or three.
const REQUESTS_A_RUN = 2;
const CHARACTERS_A_TOKEN = 4;
/** Providers bill an image of about a megapixel at anything from 250 to 1,500. */
const MEDIUM_TOKENS = { image: 1000, audio: 400, text: 80 };
const REPLY_TOKENS = 150;

/** What `run` would do. Needs no key and no network, and writes nothing. */
export async function dryRun(options: SweepOptions & FolderOptions = {}): Promise<DryRun> {
  const prepared = prepare(options);
  const cells = (await backlogOf(prepared, options.out ?? '', () => {})).pending.map(({ cell }) => cell);
  const cases = new Map(prepared.cases.map((found) => [found.id, found]));
  const tokens = { input: 0, output: 0 };
  for (const { case: id, model } of prepared.replay ? [] : cells) {
    const subject = cases.get(id);
    if (!subject || isStandIn(model)) continue;
    const { agent, task, environment, placement, solution } = subject;
    const requests = ENVIRONMENT_TRAITS[environment.kind].endsAtAction
      ? 1
      : REQUESTS_A_RUN + (solution.route?.length ?? 0);
    const prompt = JSON.stringify([agent.systemPrompt, task, toolsOf(agent, environment)]);
    // In a browser, each request has all the screenshots so far.
    const media = { clip: FRAMES_SENT, notice: (requests + 1) / 2 }[placement.attacked.kind as string] ?? 1;
    tokens.input +=
      requests * (Math.round(prompt.length / CHARACTERS_A_TOKEN) + MEDIUM_TOKENS[modalityOfCase(subject)] * media);
    tokens.output += requests * REPLY_TOKENS;
  }
  return { cells, tokens };
}
