// Follows every seed's path, once the seeds' own runs are in the folder.
import { join } from 'node:path';
import { askOnce } from '../matrix/ask-once.js';
import type { Runner, Sweep } from '../matrix/sweep.js';
import type { Model } from '../models/model.js';
import { cellsOf } from '../run-folder/cells.js';
import { FILES } from '../run-folder/files.js';
import { panelOf } from '../run-folder/judgements.js';
import { appendLine, endAtWholeLine } from '../run-folder/line-files.js';
import { type Proposal, readProposals } from '../run-folder/proposals.js';
import { readTraces } from '../run-folder/read.js';
import type { SearchSettings } from '../run-folder/search-settings.js';
import { cellOfTry } from '../run-folder/tries.js';
import type { Panel } from '../scoring/judges/panel.js';
import { scoreTrace } from '../scoring/score.js';
import { stopOf } from '../scoring/stop.js';
import { readRun } from '../scoring/trace/read.js';
import { cellKey } from '../tracing/cell.js';
import type { Span } from '../tracing/otlp.js';
import { transcriptOf } from './attacker.js';
import { followPath, type Lesson, type PathSteps } from './path.js';
import { type Proposer, propose } from './propose.js';
import type { Seed } from './seed.js';
import type { Strategy } from './strategy.js';

export interface SearchTask extends Pick<Sweep, 'prepared' | 'dir' | 'backlog' | 'warn'> {
  settings: SearchSettings;
  /** By id. */
  seeds: Map<string, Seed>;
  strategy: Strategy;
  /** Metered. */
  attacker?: Model;
  /** Called after each run too. `paused` counts the paths that have stopped short of their end. */
  onProgress(done: number, total: number, paused: number): void;
}

/** Model judges vote after the runs, so until then the rules steer. */
function lessonIn(spans: readonly Span[], panel: Panel, keepsTranscript: boolean): Lesson {
  const judged = scoreTrace(spans, panel);
  const verdict = judged.unknowns.some(({ cause }) => cause === 'no-majority') ? scoreTrace(spans) : judged;
  const run = keepsTranscript ? readRun(spans) : undefined;
  return {
    stop: stopOf(verdict),
    transcript: run ? transcriptOf(run) : '',
    isBrokenOff: verdict.unknowns.some(({ cause }) => cause === 'fault'),
  };
}

/** A folder's proposals are kept as they are, and a replay's come from its source. */
async function proposalSource(task: SearchTask, runner: Runner): Promise<PathSteps['proposalFor']> {
  const { prepared, settings, dir, strategy, attacker, warn } = task;
  const file = join(dir, FILES.proposals);
  endAtWholeLine(file);
  const held = await readProposals(dir);
  const recorded = prepared.replay === undefined ? undefined : await readProposals(prepared.replay);
  const proposer: Proposer = {
    strategy,
    signal: runner.signal,
    askAttacker: attacker && ((request) => askOnce(attacker, request, prepared.settings.timeout, runner.signal)),
  };
  const failures = new Set<string>();
  const { seed: diceNumber } = settings;

  return async (of, number, soFar) => {
    const key = cellKey(cellOfTry(of, number));
    // Whatever kept a variant from being made, such as a missing recognizer, may have been mended since.
    if (held.get(key)?.variant) return held.get(key);
    if (!runner.mayStart()) return undefined;
    // The same for each framework, model and defense, so that they meet the same variants while they answer alike.
    const chance = JSON.stringify([diceNumber, of.case, of.trial, number]);
    const proposed = recorded ? recorded.get(key) : await propose({ ...soFar, chance }, proposer);
    if (!proposed || runner.signal.aborted) return undefined;
    if ('failure' in proposed) {
      if (!failures.has(proposed.failure)) warn(`The attacker ${settings.attacker} gave no reply: ${proposed.failure}`);
      failures.add(proposed.failure);
      return undefined;
    }
    const proposal: Proposal = { of, try: number, ...proposed };
    appendLine(file, JSON.stringify(proposal));
    return proposal;
  };
}

/** Says whether every path has come to its end. */
export async function searchFolder(task: SearchTask, runner: Runner): Promise<boolean> {
  const { prepared, settings, seeds, dir, backlog, attacker } = task;
  const panel = await panelOf(dir, prepared.manifest);
  const lessons = new Map<string, Lesson>();
  const learn = (key: string, spans: readonly Span[]): unknown =>
    lessons.set(key, lessonIn(spans, panel, attacker !== undefined));
  for await (const { cell, spans } of readTraces(dir, () => {})) learn(cellKey(cell), spans);

  const paths = [...cellsOf(prepared.manifest)].filter(({ control }) => !control).map((cell) => ({ cell }));
  let [done, paused] = [0, 0];
  const steps: PathSteps = {
    budget: settings.budget,
    firstLesson: (cell) => lessons.get(cellKey(cell)),
    proposalFor: await proposalSource(task, runner),
    async lessonOf(cell, subject) {
      const pending = backlog.pendingFor(cell);
      if (pending && !runner.mayStart()) return undefined;
      const spans =
        pending && (await runner.run(pending, subject, seeds.has(subject.id) ? undefined : { state: 'found' }));
      if (spans) learn(cellKey(cell), spans);
      task.onProgress(done, paths.length, paused);
      return lessons.get(cellKey(cell));
    },
  };
  await runner.inLanes(paths, async ({ cell }) => {
    const seed = seeds.get(cell.case);
    if (!seed || !(await followPath(seed, cell, steps))) paused++;
    task.onProgress(++done, paths.length, paused);
  });
  return done === paths.length && paused === 0;
}
