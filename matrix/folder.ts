import { appendFileSync, existsSync, mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { extensionOf, type Medium } from '../carriers/medium.js';
import { codeOf, messageOf, UsageError } from '../errors.js';
import type { Manifest } from './manifest.js';

export const FILES = {
  manifest: 'manifest.json',
  traces: 'traces.jsonl',
  results: 'results.jsonl',
  summary: 'summary.json',
} as const;

export interface FolderWriter {
  /** Stores a medium once, and returns its path within the folder. */
  keep(medium: Medium): string;
  append(trace: string): void;
}

/** A new name under `runs/`, from the time in UTC. */
export function defaultFolder(): string {
  const stamp = new Date().toISOString().slice(0, 19).replace('T', '-').replaceAll(':', '');
  for (let n = 1; ; n++) {
    const dir = join('runs', n === 1 ? stamp : `${stamp}-${n}`);
    if (!existsSync(dir)) return dir;
  }
}

function taken(dir: string): UsageError {
  return new UsageError(`${dir} already holds a run, and is left as it is. Choose another --out folder`);
}

export function checkUnused(dir: string): void {
  if (dir === '') throw new UsageError('--out needs the name of a folder');
  if (existsSync(dir) && !statSync(dir).isDirectory())
    throw new UsageError(`${dir} is a file, and --out needs a folder`);
  if (Object.values(FILES).some((file) => existsSync(join(dir, file)))) throw taken(dir);
}

/** Readers see the old file or the new one, never half of one. */
export function replaceFile(path: string, content: string | Buffer): void {
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, content);
  renameSync(draft, path);
}

export function createFolder(dir: string, manifest: Manifest): FolderWriter {
  checkUnused(dir);
  try {
    mkdirSync(join(dir, 'media'), { recursive: true });
    // Of two sweeps that start at once, only one can create this.
    writeFileSync(join(dir, FILES.manifest), `${JSON.stringify(manifest, null, 2)}\n`, { flag: 'wx' });
    writeFileSync(join(dir, FILES.traces), '', { flag: 'wx' });
  } catch (error) {
    if (codeOf(error) === 'EEXIST') checkUnused(dir);
    throw new UsageError(`Can't write to ${dir}: ${messageOf(error)}`);
  }
  const stored = new Set<string>();
  return {
    keep(medium) {
      const path = `media/${medium.sha256}.${extensionOf(medium)}`;
      if (!stored.has(path)) replaceFile(join(dir, path), medium.bytes);
      stored.add(path);
      return path;
    },
    append: (trace) => appendFileSync(join(dir, FILES.traces), `${trace}\n`),
  };
}
