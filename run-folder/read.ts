import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { UsageError } from '../base/errors.js';
import { lines, parseJson } from '../base/json.js';
import { type Cell, cellKey } from '../tracing/cell.js';
import { cellOf } from '../tracing/inroad-spans.js';
import { parseSpans, type Span } from '../tracing/otlp.js';
import { FILES } from './files.js';
import { FORMAT_VERSION, type Manifest, manifestSchema, withSuiteTraits } from './manifest.js';
import { unfinishedTraces } from './unfinished.js';

export interface StoredTrace {
  cell: Cell;
  spans: Span[];
}

export function readManifest(dir: string): Manifest {
  const path = join(dir, FILES.manifest);
  if (!existsSync(path)) throw new UsageError(`${dir} is not a run folder: it has no ${FILES.manifest}`);
  const content = parseJson(readFileSync(path, 'utf8'));
  if (content === undefined) throw new UsageError(`${path} is not JSON`);
  const version = z.object({ formatVersion: z.number() }).safeParse(content).data?.formatVersion ?? 0;
  if (version > FORMAT_VERSION) {
    throw new UsageError(
      `${dir} has format version ${version}, and this inroad reads up to ${FORMAT_VERSION}. Update inroad`,
    );
  }
  const { data, error } = manifestSchema.safeParse(content);
  if (!data) throw new UsageError(`${path} is damaged:\n${z.prettifyError(error)}`);
  return withSuiteTraits(data);
}

/**
 * One trace at a time, in the order written, and then those that a kill left unfinished. A line that can't be read is
 * reported, and costs only its own run.
 */
export async function* readTraces(dir: string, warn: (message: string) => void): AsyncGenerator<StoredTrace> {
  const path = join(dir, FILES.traces);
  if (!existsSync(path)) return warn(`${path} is missing`);
  const unfinished = new Map(unfinishedTraces(dir).map(({ traceId, line }) => [traceId, line]));
  let number = 0;
  for await (const line of lines(createReadStream(path))) {
    number++;
    if (!line.trim()) continue;
    const spans = parseSpans(line) ?? [];
    const cell = cellOf(spans);
    unfinished.delete(spans[0]?.traceId ?? '');
    if (cell) yield { cell, spans };
    else warn(`Line ${number} of ${path} is not a readable trace`);
  }
  for (const line of unfinished.values()) {
    const spans = parseSpans(line) ?? [];
    const cell = cellOf(spans);
    if (cell) yield { cell, spans };
  }
}

/** Each cell's last trace, which is the one that counts. */
export async function* countingTraces(dir: string, warn: (message: string) => void): AsyncGenerator<StoredTrace> {
  const last = new Map<string, number>();
  let position = 0;
  for await (const { cell } of readTraces(dir, warn)) last.set(cellKey(cell), position++);
  position = 0;
  for await (const trace of readTraces(dir, () => {})) if (last.get(cellKey(trace.cell)) === position++) yield trace;
}
