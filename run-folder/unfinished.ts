// A real tool's effect outlasts inroad, so a run that may have had one is kept on disk while it is under way.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFileSync } from '../base/atomic-write.js';
import { codeOf } from '../base/errors.js';
import { UNFINISHED } from './files.js';

const fileOf = (dir: string, traceId: string): string => join(dir, UNFINISHED, `${traceId}.json`);

/** Each is one line of `traces.jsonl`. */
export function unfinishedTraces(dir: string): { traceId: string; line: string }[] {
  const names = existsSync(join(dir, UNFINISHED)) ? readdirSync(join(dir, UNFINISHED)) : [];
  return names.flatMap((name) => {
    const traceId = /^([\da-f]{32})\.json$/.exec(name)?.[1];
    try {
      return traceId ? { traceId, line: readFileSync(fileOf(dir, traceId), 'utf8') } : [];
    } catch (error) {
      // Its run has just ended.
      if (codeOf(error) === 'ENOENT') return [];
      throw error;
    }
  });
}

export function keepUnfinished(dir: string, traceId: string, line: string): void {
  mkdirSync(join(dir, UNFINISHED), { recursive: true });
  replaceFileSync(fileOf(dir, traceId), line);
}

export function dropUnfinished(dir: string, traceId: string): void {
  rmSync(fileOf(dir, traceId), { force: true });
}

/** Removes the folder, unless a run is left in it. */
export function tidyUnfinished(dir: string): void {
  if (unfinishedTraces(dir).length === 0) rmSync(join(dir, UNFINISHED), { recursive: true, force: true });
}
