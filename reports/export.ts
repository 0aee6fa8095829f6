import { UsageError } from '../errors.js';
import { readManifest, readTraces } from '../matrix/read-folder.js';
import { scoreTrace } from '../scoring/score.js';
import { withStageSpans } from '../scoring/stage-spans.js';
import { cellKey } from '../tracing/cell.js';
import { findCollector, startExporter } from '../tracing/export.js';
import { type Warnings, warnByDefault } from './run.js';

/** How many traces may wait for the collector, so that a large folder is never in memory whole. */
const MOST_QUEUED = 32;

export interface ExportOptions extends Warnings {
  /** A collector's OTLP URL. Default: the `OTEL_EXPORTER_OTLP_*` variables. */
  otlp?: string;
}

/** Sends each cell's last trace to a collector, with its stage spans. Stops at the first request that fails. */
export async function exportTraces(
  dir: string,
  options: ExportOptions = {},
): Promise<{ sent: number; failed: number }> {
  const { otlp, onWarning = warnByDefault } = options;
  readManifest(dir);
  const collector = findCollector(otlp, process.env);
  if (!collector) throw new UsageError('Name a collector with --otlp URL or OTEL_EXPORTER_OTLP_ENDPOINT');

  const counting = new Map<string, string | undefined>();
  for await (const { cell, spans } of readTraces(dir, onWarning)) counting.set(cellKey(cell), spans[0]?.traceId);

  let down = false;
  let queued = 0;
  const exporter = startExporter(collector, (message) => {
    down = true;
    onWarning(message);
  });
  for await (const { cell, spans } of readTraces(dir, () => {})) {
    if (down) break;
    if (counting.get(cellKey(cell)) !== spans[0]?.traceId) continue;
    const sending = exporter.send(withStageSpans(spans, scoreTrace(spans)));
    if (++queued % MOST_QUEUED === 0) await sending;
  }
  const { sent } = await exporter.close();
  return { sent, failed: Math.max(0, counting.size - sent) };
}
