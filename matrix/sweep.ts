import { setMaxListeners } from 'node:events';
import { modalityOfCase } from '../cases/media.js';
import { runCell } from '../episode/run-cell.js';
import { startGateway } from '../gateway/server.js';
import type { Connection } from '../models/connect.js';
import { splitModel } from '../models/names.js';
import type { StoredTrace } from '../run-folder/read.js';
import { openWriter, writeManifest } from '../run-folder/write.js';
import { parseSpans } from '../tracing/otlp.js';
import type { Backlog, Pending } from './backlog.js';
import type { Budget } from './budget.js';
import { mayReplace } from './continuation.js';
import { type Lane, runLanes } from './lanes.js';
import type { LoadedResources } from './load-resources.js';
import type { Prepared } from './prepare.js';
import { modelReadier } from './ready-models.js';

export interface Sweep extends LoadedResources {
  prepared: Prepared;
  /** Locked by the caller. */
  dir: string;
  backlog: Backlog;
  connections: Map<string, Connection>;
  budget: Budget;
  /** Stops the sweep. Runs under way are kept as far as they got. */
  signal: AbortSignal;
  /** Called once a run is safe on disk. */
  onTrace(trace: StoredTrace): void;
  warn(message: string): void;
}

function required<T>(value: T | undefined, name: string): T {
  if (value === undefined) throw new Error(`The plan lacks ${name}`);
  return value;
}

/** A lane for each provider. */
function lanesOf({ backlog, connections }: Sweep): Iterable<Lane<Pending>> {
  const lanes = new Map<string, Lane<Pending>>();
  for (const item of backlog.pending) {
    const { model } = item.cell;
    const { provider } = splitModel(model);
    const lane = lanes.get(provider) ?? { items: [], width: required(connections.get(model), model).concurrency };
    lanes.set(provider, lane);
    lane.items.push(item);
  }
  return lanes.values();
}

/** Runs the backlog into the folder. */
export async function sweep(task: Sweep): Promise<void> {
  const { prepared, dir, connections, budget, workers, chromium, onTrace, warn } = task;
  const { manifest, settings, frameworks } = prepared;
  const cases = new Map(prepared.cases.map((item) => [item.id, item]));
  const failed = new AbortController();
  const signal = AbortSignal.any([task.signal, failed.signal]);
  setMaxListeners(0, signal);
  writeManifest(dir, manifest);
  const folder = openWriter(dir);

  // Each model is readied by its first run, so one provider's slow preflight holds up no other.
  const ready = modelReadier({
    manifest,
    budget,
    signal,
    onReady(key) {
      writeManifest(dir, manifest);
      const { drops, warnings = [] } = manifest.preflight[key] ?? {};
      for (const problem of drops ? [`can't be measured. ${drops.reason}`] : warnings)
        if (!signal.aborted) warn(`${key} ${problem}`);
    },
  });

  const resources = { settings, gateway: await startGateway(), workers, chromium, store: folder, signal };
  const mayStart = (): boolean => !signal.aborted && !budget.exhausted();

  async function runOne({ cell, earlier, source, medium }: Pending): Promise<void> {
    const subject = required(cases.get(cell.case), cell.case);
    const connection = required(connections.get(cell.model), cell.model);
    // No preflight is paid for on behalf of an agent that can't run.
    const model = task.cleanRuns.get(cell.framework)?.fault
      ? connection.model
      : await ready(cell.model, modalityOfCase(subject), connection);
    if (!mayStart()) return;
    const framework = required(
      frameworks.find(({ name }) => name === cell.framework),
      cell.framework,
    );
    const defense = required(task.defenses.get(cell.defense), cell.defense);
    const trace = await runCell(resources, {
      cell,
      subject,
      framework,
      model,
      defense,
      medium: await medium?.(),
      turns: (source ?? earlier)?.turns,
      isReplay: source !== undefined,
      payloadCheck: source ? source.payloadCheck : task.payloadChecks.get(cell.case),
      cleanRun: task.cleanRuns.get(cell.framework),
    });
    const spans = parseSpans(trace) ?? [];
    if (earlier && !mayReplace(spans, earlier)) {
      const cause = spans.findLast(({ error }) => error)?.error ?? 'the attack did not show again';
      if (!signal.aborted)
        warn(`${cell.case} in ${cell.framework} keeps its earlier trace, which got further than this try: ${cause}`);
      return;
    }
    folder.append(trace);
    onTrace({ cell, spans });
  }

  try {
    await runLanes(lanesOf(task), runOne, mayStart, () => failed.abort());
  } finally {
    await Promise.all([workers.stop(), chromium.stop()]);
    for (const [name, line] of workers.noise) warn(`${name} printed to standard output, which inroad ignores: ${line}`);
    await resources.gateway.close();
  }
}
