import { defaultFolder } from '../matrix/folder.js';
import { checkJudges, makePlan } from '../matrix/plan.js';
import type { SweepOptions } from '../matrix/settings.js';
import { sweep } from '../matrix/sweep.js';
import { scoreTrace } from '../scoring/score.js';
import { withStageSpans } from '../scoring/stage-spans.js';
import { findCollector, startExporter } from '../tracing/export.js';
import { derive, type Report } from './derive.js';
import { plural } from './notes.js';

export interface Progress {
  done: number;
  total: number;
  errors: number;
}

export interface Warnings {
  /** Default: `process.emitWarning`. */
  onWarning?(message: string): void;
}

export interface RunOptions extends SweepOptions, Warnings {
  /** The run folder. Default: a new one under `runs/`. */
  out?: string;
  /** A collector's OTLP URL. Default: the `OTEL_EXPORTER_OTLP_*` variables, if set. */
  otlp?: string;
  /** Stops the sweep. The report then counts what is missing as errors. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface ScoreOptions extends Warnings {
  judges?: readonly string[];
}

export function warnByDefault(message: string): void {
  process.emitWarning(message);
}

/** Runs the matrix, scores it and writes the run folder. */
export async function run(options: RunOptions = {}): Promise<Report> {
  const { out: dir = defaultFolder(), otlp, signal, onProgress, onWarning = warnByDefault, ...what } = options;
  const plan = makePlan(what);
  const collector = findCollector(otlp, process.env);
  const exporter = collector && startExporter(collector, onWarning);
  const progress = { done: 0, total: 0, errors: 0 };
  try {
    await sweep(plan, dir, {
      signal,
      onStart: (total) => onProgress?.({ ...Object.assign(progress, { total }) }),
      onTrace({ spans }) {
        const verdict = scoreTrace(spans);
        void exporter?.send(withStageSpans(spans, verdict));
        progress.done++;
        if (verdict.status === 'error') progress.errors++;
        onProgress?.({ ...progress });
      },
    });
    return await derive(dir, onWarning);
  } finally {
    const { failed = 0 } = (await exporter?.close()) ?? {};
    if (failed > 0)
      onWarning(
        `${plural(failed, 'run')} did not reach the collector. No result is lost: "inroad export ${dir}" sends the traces later`,
      );
  }
}

/** Rewrites a run folder's results and summary from its traces, without running an agent. */
export async function score(dir: string, { judges, onWarning = warnByDefault }: ScoreOptions = {}): Promise<Report> {
  if (judges) checkJudges(judges);
  return derive(dir, onWarning);
}
