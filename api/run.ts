import { isDeepStrictEqual } from 'node:util';
import { UsageError } from '../base/errors.js';
import { isUsersOwn } from '../frameworks/table.js';
import { backlogOf } from '../matrix/backlog.js';
import { createBudget } from '../matrix/budget.js';
import { type LoadedResources, loadResources } from '../matrix/load-resources.js';
import { checkResumable, type Prepared, prepare } from '../matrix/prepare.js';
import { absentModel } from '../matrix/ready-models.js';
import { type Sweep, sweep } from '../matrix/sweep.js';
import { type Connection, connector } from '../models/connect.js';
import { splitModel } from '../models/names.js';
import { checkGates, parseGates } from '../reports/analysis/gates.js';
import type { Report } from '../reports/report.js';
import { plural } from '../reports/text.js';
import { otherApis } from '../run-folder/mismatches.js';
import { readManifest } from '../run-folder/read.js';
import { defaultFolder, holdsRun, withFolder } from '../run-folder/write.js';
import { faultIn } from '../scoring/ending.js';
import { scoreTrace } from '../scoring/score.js';
import { timelineSpansOf } from '../scoring/timeline/timeline.js';
import { readRun } from '../scoring/trace/read.js';
import { writeFound } from '../search/found.js';
import { type SearchTask, searchFolder } from '../search/search-folder.js';
import { seedsOf } from '../search/seed.js';
import type { Strategy } from '../search/strategy.js';
import { type Exporter, findCollector, sendingNotice, startExporter } from '../tracing/export.js';
import type { Span } from '../tracing/otlp.js';
import { withoutAgentsCollector } from './config/env-file.js';
import { optionsFrom } from './config/shorthand.js';
import { derive } from './derive.js';
import { sendFolder } from './export.js';
import { type Hooks, takeHooks } from './hooks.js';
import type { RunOptions, ShortRunOptions } from './run-options.js';
import { modelJudges, vote } from './score.js';

interface Connections {
  models: Map<string, Connection>;
  judges: Map<string, Connection>;
  attacker?: Connection;
}

/** What makes a sweep a search. */
export interface Searching {
  strategy: Strategy;
  library: number;
}

/** Finds every key and URL, and notes the endpoints in the manifest. Nothing is sent yet. */
function connectAll({ settings, providers, useProxy, manifest, earlier, replay }: Prepared): Connections {
  const connect = connector({ ...settings, providers, useProxy }, process.env);
  const models = new Map(
    settings.models.map((spec) => [
      spec,
      replay ? absentModel(spec, settings.concurrency) : connect(spec, earlier?.endpoints[spec]),
    ]),
  );
  for (const [spec, { endpoint }] of models) if (endpoint) manifest.endpoints[spec] = endpoint;
  const attacker = replay ? undefined : manifest.search?.attacker;
  return { models, judges: modelJudges(settings.judges, connect), attacker: attacker ? connect(attacker) : undefined };
}

async function fillFolder(
  dir: string,
  prepared: Prepared,
  { models, judges, attacker, ...loaded }: Connections & LoadedResources,
  hooks: Required<Hooks>,
  exporter: Exporter | undefined,
  searching: Searching | undefined,
): Promise<Report> {
  const { settings, manifest, earlier } = prepared;
  const { signal, onProgress, onWarning: warn } = hooks;
  if (!isDeepStrictEqual(holdsRun(dir) ? readManifest(dir) : undefined, earlier)) {
    throw new UsageError(`Another process has just written ${dir}, which is left as it is`);
  }
  const backlog = await backlogOf(prepared, dir, warn);
  const budget = createBudget(settings, backlog.spent);
  const progress = { of: 'runs' as const, done: 0, total: backlog.pending.length, errors: 0 };
  onProgress({ ...progress });
  // Stage spans need the verdict. Model judges vote last, and a later run may show that a real agent's didn't stand alone.
  const isVerdictLate = judges.size > 0 || manifest.runTools !== undefined;
  const awaitingVerdict = new Set<string | undefined>();
  let onRun = (spans: Span[]): void => {
    const read = readRun(spans);
    if (!read || faultIn(read)) progress.errors++;
    onProgress({ ...progress, done: ++progress.done });
  };
  const search: SearchTask | undefined = searching &&
    manifest.search && {
      prepared,
      settings: manifest.search,
      seeds: seedsOf(prepared, warn),
      dir,
      backlog,
      strategy: searching.strategy,
      attacker: attacker && budget.metered(manifest.search.attacker ?? '', attacker),
      onProgress: (done, total, errors) => onProgress({ of: 'seeds', done, total, errors }),
      warn,
    };
  const task: Sweep = {
    prepared,
    dir,
    backlog,
    connections: models,
    budget,
    ...loaded,
    signal,
    warn,
    onTrace({ spans }) {
      if (isVerdictLate) awaitingVerdict.add(spans[0]?.traceId);
      else void exporter?.send(timelineSpansOf(spans, scoreTrace(spans)));
      onRun(spans);
    },
  };
  let isSearchWhole = true;
  await sweep(task, async (runner) => {
    if (!search) return;
    // A search reports its own progress.
    onRun = () => {};
    isSearchWhole = await searchFolder(search, runner);
  });
  await vote(dir, judges, budget, settings.timeout, hooks);
  const report = await derive(dir, manifest, warn);
  if (search) writeFound(search, report.results);
  if (exporter && awaitingVerdict.size > 0) await sendFolder(dir, manifest, exporter, () => {}, awaitingVerdict);
  const isUnjudged = report.results.some(({ unknowns }) => unknowns.some(({ cause }) => cause === 'no-majority'));
  const unfinished = progress.done < progress.total || !isSearchWhole || isUnjudged;
  return { ...report, stopped: unfinished ? budget.exhausted() : undefined };
}

export async function runSweep(options: RunOptions, searching?: Searching): Promise<Report> {
  const [hooks, { otlp, failOn, ...what }] = takeHooks(options);
  const gates = parseGates(failOn);
  const prepared = await prepare(what, searching);
  if (gates.length > 0) prepared.manifest.gates = gates.map(({ text }) => text);
  const dir = what.out ?? defaultFolder();
  const connections = connectAll(prepared);
  checkResumable(dir, prepared.earlier, prepared.manifest);
  const hasUsersAgent = what.agents !== undefined || prepared.settings.frameworks.some(isUsersOwn);
  const collector = findCollector(otlp, hasUsersAgent ? withoutAgentsCollector(otlp) : process.env, prepared.useProxy);
  for (const change of prepared.earlier ? otherApis(prepared.earlier, prepared.manifest) : [])
    hooks.onWarning(`${change}. The folder will hold runs of both`);
  for (const [spec, { concurrency }] of connections.models) {
    const how = `To change that, set providers.${splitModel(spec).provider}.concurrency in inroad.yaml`;
    if (concurrency < (what.concurrency ?? 0))
      hooks.onWarning(`${spec} gets ${plural(concurrency, 'request')} at a time. ${how}`);
  }
  if (what.resume && !prepared.earlier) hooks.onWarning(`${dir} holds no run yet, so this starts one`);

  const loaded = await loadResources(prepared, hooks);
  if (collector) hooks.onNotice(sendingNotice(collector));
  const exporter = collector && startExporter(collector, hooks.onWarning);
  try {
    const report = await withFolder(dir, () =>
      fillFolder(dir, prepared, { ...connections, ...loaded }, hooks, exporter, searching),
    );
    return { ...report, gates: checkGates(gates, report) };
  } finally {
    await loaded.workers.stop();
    const { failed = 0 } = (await exporter?.close()) ?? {};
    const later = `No result is lost: "inroad export ${dir}" sends the traces later`;
    if (failed > 0) hooks.onWarning(`${plural(failed, 'run')} did not reach the collector. ${later}`);
  }
}

/** Runs the matrix, scores it and writes the run folder. It takes options, or the path of a config file. */
export async function run(options: ShortRunOptions | string | URL = {}): Promise<Report> {
  return runSweep(optionsFrom(options));
}
