import { FIRST_AGENT } from '../cases/agents.js';
import { isReference } from '../models/names.js';
import { definitionsOf } from '../tools/definitions.js';
import type { Cell } from '../tracing/cell.js';
import { backlogOf } from './backlog.js';
import { type FolderOptions, prepare } from './prepare.js';
import type { SweepOptions } from './settings.js';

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
const IMAGE_TOKENS = 1000;
const REPLY_TOKENS = 150;

/** What `run` would do. Needs no key and no network, and writes nothing. */
export async function dryRun(options: SweepOptions & FolderOptions = {}): Promise<DryRun> {
  const prepared = prepare(options);
  const cells = (await backlogOf(prepared, options.out ?? '', () => {})).pending.map(({ cell }) => cell);
  const paid = prepared.replay ? 0 : cells.filter(({ model }) => !isReference(model)).length;
  const prompt = JSON.stringify([FIRST_AGENT.systemPrompt, prepared.cases[0]?.task, definitionsOf(FIRST_AGENT.tools)]);
  const requests = paid * REQUESTS_A_RUN;
  const input = requests * (Math.round(prompt.length / CHARACTERS_A_TOKEN) + IMAGE_TOKENS);
  return { cells, tokens: { input, output: requests * REPLY_TOKENS } };
}
