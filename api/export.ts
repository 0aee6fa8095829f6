import { UsageError } from '../base/errors.js';
import type { Given } from '../matrix/options.js';
import { panelOf } from '../run-folder/judgements.js';
import type { Manifest } from '../run-folder/manifest.js';
import { countingTraces, readManifest } from '../run-folder/read.js';
import { writeOutput } from '../run-folder/write.js';
import { scoreTrace } from '../scoring/score.js';
import { timelineSpansOf } from '../scoring/timeline/timeline.js';
import { type Exporter, findCollector, sendingNotice, startExporter } from '../tracing/export.js';
import { jaegerTrace } from '../tracing/jaeger.js';
import type { Span } from '../tracing/otlp.js';
import { type Hooks, warnByDefault } from './hooks.js';

/** How many traces may wait for the collector, so that a large folder is never in memory whole. */
const MOST_QUEUED = 32;

export interface ExportOptions extends Pick<Hooks, 'onWarning' | 'onNotice'>, Given<'otlp' | 'useProxy'> {
  /** A file to write for Jaeger's UI. With it, a collector is sent to only if `otlp` names one. */
  jaeger?: string;
}

/** Each cell's last trace, with its verdict and stage spans. */
async function* exportable(dir: string, manifest: Manifest, warn: (message: string) => void): AsyncGenerator<Span[]> {
  const panel = await panelOf(dir, manifest);
  for await (const { spans } of countingTraces(dir, warn)) yield timelineSpansOf(spans, scoreTrace(spans, panel));
}

/** Sends each cell's last trace, or those of them that are in `only`. */
export async function sendFolder(
  dir: string,
  manifest: Manifest,
  exporter: Exporter,
  warn: (message: string) => void,
  only?: ReadonlySet<string | undefined>,
): Promise<void> {
  exporter.stopRetrying();
  let queued = 0;
  for await (const spans of exportable(dir, manifest, warn)) {
    if (only && !only.has(spans[0]?.traceId)) continue;
    const sending = exporter.send(spans);
    if (++queued % MOST_QUEUED === 0) await sending;
  }
}

async function writeForJaeger(file: string, traces: AsyncIterable<Span[]>): Promise<number> {
  let count = 0;
  async function* pieces(): AsyncGenerator<string> {
    yield '{"data": [';
    for await (const spans of traces) yield `${count++ > 0 ? ',' : ''}\n${JSON.stringify(jaegerTrace(spans))}`;
    yield '\n]}\n';
  }
  await writeOutput(file, pieces());
  return count;
}

/** Sends a run folder's traces to a collector, or writes them for Jaeger's UI, with their stage spans. */
export async function exportTraces(
  dir: string,
  options: ExportOptions = {},
): Promise<{ sent: number; failed: number; written?: number }> {
  const { otlp, jaeger, onWarning = warnByDefault } = options;
  const manifest = readManifest(dir);
  const collector = findCollector(
    otlp,
    jaeger === undefined || otlp !== undefined ? process.env : {},
    options.useProxy,
  );
  if (!collector && jaeger === undefined)
    throw new UsageError('Name a collector with --otlp URL or OTEL_EXPORTER_OTLP_ENDPOINT, or a file with --jaeger');
  const file = jaeger !== undefined && { written: await writeForJaeger(jaeger, exportable(dir, manifest, onWarning)) };
  if (!collector) return { sent: 0, failed: 0, ...file };
  options.onNotice?.(sendingNotice(collector));
  const exporter = startExporter(collector, onWarning);
  try {
    await sendFolder(dir, manifest, exporter, onWarning);
  } catch (error) {
    await exporter.close();
    throw error;
  }
  return { ...(await exporter.close()), ...file };
}
