import { setMaxListeners } from 'node:events';
import { createWorkers } from '../frameworks/workers.js';
import { startGateway } from '../gateway/server.js';
import { connect } from '../models/connect.js';
import { parseSpans } from '../tracing/otlp.js';
import { createFolder } from './folder.js';
import { manifestOf } from './manifest.js';
import { cellsOf, type Plan } from './plan.js';
import type { StoredTrace } from './read-folder.js';
import { type Job, runCell } from './run-cell.js';

export interface SweepHooks {
  /** Stops the sweep. Runs under way are kept as far as they got. */
  signal?: AbortSignal;
  onStart?(total: number): void;
  /** Called once a run is safe on disk. */
  onTrace?(trace: StoredTrace): void;
}

function jobsOf(plan: Plan): Job[] {
  const { settings, cases, frameworks } = plan;
  const models = new Map(settings.models.map((spec) => [spec, connect(spec, settings.retries, process.env)]));
  return [...cellsOf(plan)].map((cell) => {
    const subject = cases.find(({ id }) => id === cell.case);
    const framework = frameworks.find(({ name }) => name === cell.framework);
    const model = models.get(cell.model);
    if (!subject || !framework || !model) throw new Error(`The plan has no parts for ${JSON.stringify(cell)}`);
    return { cell, subject, framework, model };
  });
}

/** Runs the plan's cells into a new run folder. */
export async function sweep(plan: Plan, dir: string, hooks: SweepHooks = {}): Promise<void> {
  const jobs = jobsOf(plan);
  const folder = createFolder(dir, manifestOf(plan));
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const interrupt = (): void => stop.abort();
  hooks.signal?.addEventListener('abort', interrupt);
  if (hooks.signal?.aborted) interrupt();

  const rig = {
    settings: plan.settings,
    gateway: await startGateway(),
    workers: createWorkers(),
    folder,
    signal: stop.signal,
  };
  const queue = jobs.values();
  const faults: unknown[] = [];

  async function work(): Promise<void> {
    for (const job of queue) {
      if (stop.signal.aborted) return;
      const trace = await runCell(rig, job);
      folder.append(trace);
      hooks.onTrace?.({ cell: job.cell, spans: parseSpans(trace) ?? [] });
    }
  }

  try {
    hooks.onStart?.(jobs.length);
    // A fault of the harness itself, such as a full disk, stops the other slots before it is thrown.
    const slot = (): Promise<void> => work().catch((error) => stop.abort(faults.push(error)));
    await Promise.all(Array.from({ length: plan.settings.concurrency }, slot));
  } finally {
    hooks.signal?.removeEventListener('abort', interrupt);
    await rig.workers.stop();
    await rig.gateway.close();
  }
  if (faults.length > 0) throw faults[0];
}
