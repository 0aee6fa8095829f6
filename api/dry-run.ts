import { backlogOf } from '../matrix/backlog.js';
import type { Spent } from '../matrix/budget.js';
import type { SweepOptions } from '../matrix/options.js';
import { type FolderOptions, type Prepared, prepare } from '../matrix/prepare.js';
import { isStandIn } from '../models/names.js';
import { cellsOf } from '../run-folder/cells.js';
import { ballotKey, readBallots } from '../run-folder/judgements.js';
import { type Result, scoreFolder } from '../run-folder/results.js';
import type { SearchSettings } from '../run-folder/search-settings.js';
import { cellOfTry, REPEATS } from '../run-folder/tries.js';
import { stopOf } from '../scoring/stop.js';
import { LIBRARY_VERSION } from '../search/library/version.js';
import { type Cell, cellKey } from '../tracing/cell.js';
import { limitWarnings } from './dry-run/limits.js';
import { type Power, powerOf } from './dry-run/power.js';
import { type Spending, spendingOf, totalOf } from './dry-run/spending.js';
import { chooseJudgePrompt } from './judge-prompt.js';

export interface DryRun {
  /** The cells that would run. With `resume`, finished ones are left out. */
  cells: Cell[];
  /** A rough guess over all of `spending`, if the models follow each attack. It leaves out reasoning. */
  tokens: { input: number; output: number };
  spending: Spending[];
  /** Why a spending limit would stop the sweep early. */
  warnings: string[];
  /** A search has none, since its tries are no sample. */
  power?: Power;
  search?: SearchSettings;
}

interface Outset {
  cells: Cell[];
  dir: string;
  /** What the folder holds already, and what that took. */
  results: readonly Result[];
  spent: Spent;
}

async function withJudgePrompt(options: SweepOptions & FolderOptions, search?: { library: number }): Promise<Prepared> {
  const prepared = await prepare(options, search);
  prepared.manifest.judgePrompt = chooseJudgePrompt(options.judgePrompt, prepared.earlier?.judgePrompt);
  return prepared;
}

function resultsSoFar({ earlier, manifest }: Prepared, dir: string): Promise<Result[]> | Result[] {
  return earlier ? scoreFolder(dir, manifest, () => {}) : [];
}

async function estimate(prepared: Prepared, { cells, dir, results, spent }: Outset): Promise<DryRun> {
  const { settings, manifest } = prepared;
  const ballots = await readBallots(dir, manifest.judgePrompt?.sha256);
  const finished = results.filter(({ status }) => status === 'ok');
  const unjudged = new Map(
    settings.judges.map((judge) => [
      judge,
      finished.filter(({ traceId }) => ballots.get(ballotKey(traceId ?? '', judge))?.answer === undefined),
    ]),
  );
  const spending = await spendingOf({ cells, unjudged }, prepared);
  const { input, output } = totalOf(spending, 'most');
  return { cells, tokens: { input, output }, spending, warnings: limitWarnings(spending, prepared, spent) };
}

/** What `run` would do. Needs no key and no network, and writes nothing. */
export async function dryRun(options: SweepOptions & FolderOptions = {}): Promise<DryRun> {
  const prepared = await withJudgePrompt(options);
  const dir = options.out ?? '';
  const { pending, spent } = await backlogOf(prepared, dir, () => {});
  const cells = pending.map(({ cell }) => cell);
  const results = await resultsSoFar(prepared, dir);
  return {
    ...(await estimate(prepared, { cells, dir, results, spent })),
    // It takes a second or two, which a caller who wants only the cells is spared.
    get power() {
      return powerOf(prepared);
    },
  };
}

/** The most that `search` would do, with a seed's cell once for each of its runs. */
export async function dryRunOfSearch(options: SweepOptions & FolderOptions): Promise<DryRun> {
  const prepared = await withJudgePrompt(options, { library: LIBRARY_VERSION });
  const { manifest } = prepared;
  const dir = options.out ?? '';
  const { pendingFor, spent } = await backlogOf(prepared, dir, () => {});
  const results = await resultsSoFar(prepared, dir);
  const wins = results.filter((run) => !run.repeat && stopOf(run) === 'won');
  const winningTries = new Map(wins.map((run) => [cellKey({ ...run, case: run.seed ?? '' }), run.try]));
  const cells = [...cellsOf(manifest)].flatMap((cell) => {
    const tries = cell.control ? 1 : (winningTries.get(cellKey(cell)) ?? manifest.search?.budget ?? 1);
    const repeats = cell.control || isStandIn(cell.model) ? 0 : REPEATS;
    const runs = [
      ...Array.from({ length: tries }, (_, i) => cellOfTry(cell, i + 1)),
      ...Array.from({ length: repeats }, (_, i) => cellOfTry(cell, tries, i + 1)),
    ];
    return runs.filter(pendingFor).map(() => cell);
  });
  return { ...(await estimate(prepared, { cells, dir, results, spent })), search: manifest.search };
}
