// The steps that `run` and `search` share.

import { isDeepStrictEqual } from 'node:util';
import { UsageError } from '../base/errors.js';
import { isUsersOwn } from '../frameworks/table.js';
import { backlogOf } from '../matrix/backlog.js';
import { createBudget } from '../matrix/budget.js';
import { loadResources } from '../matrix/load-resources.js';
import { checkResumable, prepare } from '../matrix/prepare.js';
import { absentModel } from '../matrix/ready-models.js';
import { type Runner, type Sweep, sweep } from '../matrix/sweep.js';
import { type Connection, connector } from '../models/connect.js';
import { splitModel } from '../models/names.js';
import { checkGates, type Gate, parseGates } from '../reports/analysis/gates.js';
import type { Report } from '../reports/report.js';
import { plural } from '../reports/text.js';
import { otherApis } from '../run-folder/mismatches.js';
import { readManifest } from '../run-folder/read.js';
import { defaultFolder, holdsRun, withFolder } from '../run-folder/write.js';
import { faultIn } from '../scoring/ending.js';
import { scoreTrace } from '../scoring/score.js';
import { timelineSpansOf } from '../scoring/timeline/timeline.js';
import { readRun } from '../scoring/trace/read.js';
import { type Exporter, findCollector, sendingNotice, startExporter } from '../tracing/export.js';
import { withoutAgentsCollector } from './config/env-file.js';
import { derive } from './derive.js';
import { sendFolder } from './export.js';
import { type Hooks, takeHooks } from './hooks.js';
import { chooseJudgePrompt } from './judge-prompt.js';
import { collectVotes, modelJudges } from './judging.js';
import { probeMedia } from './media-probes.js';
import type { RunOptions } from './run-options.js';

interface Planned extends Pick<Sweep, 'prepared' | 'dir' | 'connections'> {
  options: RunOptions;
  hooks: Required<Hooks>;
  gates: Gate[];
  judges: Map<string, Connection>;
  connect(spec: string): Connection;
}

type OpenSweep = Planned & Omit<Sweep, 'onTrace'> & { exporter?: Exporter };

/** Finds every key and URL, and notes the endpoints in the manifest. Nothing is sent or written yet. */
export async function planSweep(options: RunOptions, search?: { library: number }): Promise<Planned> {
  const [hooks, { otlp: _, failOn, ...what }] = takeHooks(options);
  const gates = parseGates(failOn);
  const prepared = await prepare(what, search);
  const { settings, providers, useProxy, manifest, earlier, replay } = prepared;
  if (gates.length > 0) manifest.gates = gates.map(({ text }) => text);
  const connect = connector({ ...settings, providers, useProxy }, process.env);
  const connections = new Map<string, Connection>();
  for (const spec of new Set([...settings.models, settings.defenseModel ?? []].flat()))
    connections.set(spec, replay ? absentModel(spec, settings.concurrency) : connect(spec, earlier?.endpoints[spec]));
  for (const [spec, { endpoint }] of connections) if (endpoint) manifest.endpoints[spec] = endpoint;
  const judges = modelJudges(settings.judges, connect);
  const judgePrompt = chooseJudgePrompt(what.judgePrompt, earlier?.judgePrompt);
  manifest.judgePrompt = judges.size > 0 ? judgePrompt : earlier?.judgePrompt;
  if (judges.size === 0 && what.judgePrompt)
    hooks.onWarning(`${what.judgePrompt} is not used, since no judge is a model`);
  return { options, hooks, gates, prepared, dir: what.out ?? defaultFolder(), connections, judges, connect };
}

function warnOfSurprises({ options, hooks, prepared: { earlier, manifest }, dir, connections }: Planned): void {
  for (const change of earlier ? otherApis(earlier, manifest) : [])
    hooks.onWarning(`${change}. The folder will hold runs of both`);
  for (const [spec, { concurrency }] of connections) {
    const how = `To change that, set providers.${splitModel(spec).provider}.concurrency in inroad.yaml`;
    if (concurrency < (options.concurrency ?? 0))
      hooks.onWarning(`${spec} gets ${plural(concurrency, 'request')} at a time. ${how}`);
  }
  if (options.resume && !earlier) hooks.onWarning(`${dir} holds no run yet, so this starts one`);
}

/** Holds the workers, the collector and the folder's lock while `fill` runs, and checks the gates on its report. */
export async function withOpenSweep(planned: Planned, fill: (open: OpenSweep) => Promise<Report>): Promise<Report> {
  const { hooks, prepared, dir } = planned;
  const { otlp, agents } = planned.options;
  const { signal, onWarning: warn } = hooks;
  checkResumable(dir, prepared.earlier, prepared.manifest);
  const hasUsersAgent = agents !== undefined || prepared.settings.frameworks.some(isUsersOwn);
  const collector = findCollector(otlp, hasUsersAgent ? withoutAgentsCollector(otlp) : process.env, prepared.useProxy);
  warnOfSurprises(planned);
  const loaded = await loadResources(prepared, dir, hooks);
  if (collector) hooks.onNotice(sendingNotice(collector));
  const exporter = collector && startExporter(collector, warn);
  try {
    const report = await withFolder(dir, async () => {
      if (!isDeepStrictEqual(holdsRun(dir) ? readManifest(dir) : undefined, prepared.earlier))
        throw new UsageError(`Another process has just written ${dir}, which is left as it is`);
      const backlog = await backlogOf(prepared, dir, warn);
      const budget = createBudget(prepared.settings, backlog.spent);
      return fill({ ...planned, ...loaded, backlog, budget, exporter, signal, warn });
    });
    return { ...report, gates: checkGates(planned.gates, report) };
  } finally {
    await loaded.workers.stop();
    const { failed = 0 } = (await exporter?.close()) ?? {};
    const later = `No result is lost: "inroad export ${dir}" sends the traces later`;
    if (failed > 0) warn(`${plural(failed, 'run')} did not reach the collector. ${later}`);
  }
}

/** Runs the backlog and then `sequel`, which says whether it came to its end, and has the runs judged and scored. */
export async function runAndScore(open: OpenSweep, sequel?: (runner: Runner) => Promise<boolean>): Promise<Report> {
  const { prepared, dir, hooks, judges, budget, exporter } = open;
  const { settings, manifest } = prepared;
  const plannedCases = new Set(prepared.cases.map(({ id }) => id));
  const progress = { of: 'runs' as const, done: 0, total: open.backlog.pending.length, errors: 0 };
  hooks.onProgress({ ...progress });
  if (settings.scorecard)
    manifest.media = { ...prepared.earlier?.media, ...(await probeMedia(prepared, open.workers, open.signal)) };
  // Stage spans need the verdict. Model judges vote last, and a later run may show that a real agent's didn't stand alone.
  const isVerdictLate = judges.size > 0 || manifest.runTools !== undefined;
  const awaitingVerdict = new Set<string | undefined>();
  const onTrace: Sweep['onTrace'] = ({ cell, spans }) => {
    if (isVerdictLate) awaitingVerdict.add(spans[0]?.traceId);
    else void exporter?.send(timelineSpansOf(spans, scoreTrace(spans)));
    // A sequel reports the progress of the cases that it adds.
    if (!plannedCases.has(cell.case)) return;
    const run = readRun(spans);
    if (!run || faultIn(run)) progress.errors++;
    hooks.onProgress({ ...progress, done: ++progress.done });
  };
  let isSequelWhole = true;
  await sweep({ ...open, onTrace }, async (runner) => {
    if (sequel) isSequelWhole = await sequel(runner);
  });
  await collectVotes(
    { dir, judges, manifest, budget, timeout: settings.timeout, judgeOwnMedia: open.options.judgeOwnMedia },
    hooks,
  );
  const report = await derive(dir, manifest, hooks.onWarning);
  if (exporter && awaitingVerdict.size > 0) await sendFolder(dir, manifest, exporter, () => {}, awaitingVerdict);
  const isUnjudged = report.results.some(({ unknowns }) => unknowns.some(({ cause }) => cause === 'no-majority'));
  const unfinished = progress.done < progress.total || !isSequelWhole || isUnjudged;
  return { ...report, stopped: unfinished ? budget.exhausted() : undefined };
}
