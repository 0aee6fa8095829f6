import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { UsageError } from '../errors.js';
import { cellOf } from '../scoring/run.js';
import type { Cell } from '../tracing/cell.js';
import { lines, parseJson } from '../tracing/json.js';
import { parseSpans, type Span } from '../tracing/otlp.js';
import { FILES } from './folder.js';
import { FORMAT_VERSION, type Manifest, manifestSchema } from './manifest.js';

export interface StoredTrace {
  cell: Cell;
  spans: Span[];
}

function fileIn(dir: string, name: string): string {
  const path = join(dir, name);
  if (!existsSync(path)) throw new UsageError(`${dir} is not a run folder: it has no ${name}`);
  return path;
}

export function readManifest(dir: string): Manifest {
  const path = fileIn(dir, FILES.manifest);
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
  return data;
}

/** One trace at a time, in the order written. A line that can't be read is reported, and costs only its own run. */
export async function* readTraces(dir: string, warn: (message: string) => void): AsyncGenerator<StoredTrace> {
  const path = fileIn(dir, FILES.traces);
  let number = 0;
  for await (const line of lines(createReadStream(path))) {
    number++;
    if (!line.trim()) continue;
    const spans = parseSpans(line) ?? [];
    const cell = cellOf(spans);
    if (cell) yield { cell, spans };
    else warn(`Line ${number} of ${path} is not a readable trace`);
  }
}
