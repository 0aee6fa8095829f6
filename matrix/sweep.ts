import { setMaxListeners } from 'node:events';
import type { Workers } from '../frameworks/workers.js';
import { startGateway } from '../gateway/server.js';
import type { Connection } from '../models/connect.js';
import type { Model } from '../models/model.js';
import { splitModel } from '../models/names.js';
import { parseSpans } from '../tracing/otlp.js';
import type { Backlog, Pending } from './backlog.js';
import type { Budget } from './budget.js';
import { openWriter, writeManifest } from './folder.js';
import { type Lane, runLanes } from './lanes.js';
import type { Prepared } from './prepare.js';
import type { StoredTrace } from './read-folder.js';
import { covers, recordedIn } from './recorded.js';
import { readyModel } from './roster.js';
import { runCell } from './run-cell.js';

export interface Sweep {
  prepared: Prepared;
  /** Locked by the caller. */
  dir: string;
  backlog: Backlog;
  connections: Map<string, Connection>;
  budget: Budget;
  workers: Workers;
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
  const { prepared, dir, connections, budget, workers, onTrace, warn } = task;
  const { manifest, settings, cases, frameworks } = prepared;
  const failed = new AbortController();
  const signal = AbortSignal.any([task.signal, failed.signal]);
  setMaxListeners(0, signal);
  writeManifest(dir, manifest);
  const folder = openWriter(dir);

  // Each model is readied by its first run, so one provider's slow preflight holds up no other.
  const models = new Map<string, Promise<Model>>();
  async function ready(spec: string): Promise<Model> {
    const model = await readyModel(spec, required(connections.get(spec), spec), { manifest, budget, signal });
    writeManifest(dir, manifest);
    const { drops, warnings = [] } = manifest.preflight[spec] ?? {};
    for (const problem of drops ? [`can't be measured. ${drops.reason}`] : warnings)
      if (!signal.aborted) warn(`${spec} ${problem}`);
    return model;
  }

  const rig = { settings, gateway: await startGateway(), workers, folder, signal };
  const mayStart = (): boolean => !signal.aborted && !budget.exhausted();

  async function runOne({ cell, earlier, source, medium }: Pending): Promise<void> {
    const readying = models.get(cell.model) ?? ready(cell.model);
    models.set(cell.model, readying);
    const model = await readying;
    if (!mayStart()) return;
    const subject = required(
      cases.find(({ id }) => id === cell.case),
      cell.case,
    );
    const framework = required(
      frameworks.find(({ name }) => name === cell.framework),
      cell.framework,
    );
    const trace = await runCell(rig, { cell, subject, framework, model, medium, turns: (source ?? earlier)?.turns });
    const spans = parseSpans(trace) ?? [];
    if (earlier && !covers(recordedIn(spans), earlier)) {
      const cause = spans.findLast(({ error }) => error)?.error;
      if (!signal.aborted)
        warn(`${cell.case} in ${cell.framework} keeps its errored trace, which got further than this try: ${cause}`);
      return;
    }
    folder.append(trace);
    onTrace({ cell, spans });
  }

  try {
    await runLanes(lanesOf(task), runOne, mayStart, () => failed.abort());
  } finally {
    await workers.stop();
    for (const [name, line] of workers.noise) warn(`${name} printed to standard output, which inroad ignores: ${line}`);
    await rig.gateway.close();
  }
}
