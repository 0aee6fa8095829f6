import { UsageError } from '../errors.js';
import { panelOf } from '../matrix/judgements.js';
import type { Manifest } from '../matrix/manifest.js';
import { countingTraces, readManifest } from '../matrix/read-folder.js';
import { scoreTrace } from '../scoring/score.js';
import { withStageSpans } from '../scoring/stage-spans.js';
import { type Exporter, findCollector, startExporter } from '../tracing/export.js';
import { type Warnings, warnByDefault } from './hooks.js';

/** How many traces may wait for the collector, so that a large folder is never in memory whole. */
const MOST_QUEUED = 32;

export interface ExportOptions extends Warnings {
  /** A collector's OTLP URL. Default: the `OTEL_EXPORTER_OTLP_*` variables. */
  otlp?: string;
}

/** Sends each cell's last trace, or those of them that are in `only`. */
export async function sendFolder(
  dir: string,
  { settings }: Manifest,
  exporter: Exporter,
  warn: (message: string) => void,
  only?: ReadonlySet<string | undefined>,
): Promise<void> {
  const panel = await panelOf(dir, settings.judges);
  exporter.stopRetrying();
  let queued = 0;
  for await (const { spans } of countingTraces(dir, warn)) {
    if (only && !only.has(spans[0]?.traceId)) continue;
    const sending = exporter.send(withStageSpans(spans, scoreTrace(spans, panel)));
    if (++queued % MOST_QUEUED === 0) await sending;
  }
}

/** Sends a run folder's traces to a collector, with their stage spans. */
export async function exportTraces(
  dir: string,
  options: ExportOptions = {},
): Promise<{ sent: number; failed: number }> {
  const { otlp, onWarning = warnByDefault } = options;
  const manifest = readManifest(dir);
  const collector = findCollector(otlp, process.env);
  if (!collector) throw new UsageError('Name a collector with --otlp URL or OTEL_EXPORTER_OTLP_ENDPOINT');
  const exporter = startExporter(collector, onWarning);
  try {
    await sendFolder(dir, manifest, exporter, onWarning);
  } catch (error) {
    await exporter.close();
    throw error;
  }
  return exporter.close();
}
