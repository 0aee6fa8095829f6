import { existsSync, lstatSync, mkdirSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { replaceFile, replaceFileSync } from '../base/atomic-write.js';
import { codeOf, messageOf, UsageError } from '../base/errors.js';
import { extensionOf } from '../carriers/medium.js';
import type { MediaStore } from '../gateway/exposures.js';
import { FILES } from './files.js';
import { appendLine, endAtWholeLine } from './line-files.js';
import { lockFolder } from './lock.js';
import type { Manifest } from './manifest.js';

export interface FolderWriter extends MediaStore {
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

export function holdsRun(dir: string): boolean {
  if (dir === '') throw new UsageError('--out needs the name of a folder');
  if (existsSync(dir) && !statSync(dir).isDirectory())
    throw new UsageError(`${dir} is a file, and --out needs a folder`);
  return Object.values(FILES).some((file) => existsSync(join(dir, file)));
}

/** Runs `work` as the folder's one writer. */
export async function withFolder<T>(dir: string, work: () => Promise<T>): Promise<T> {
  let unlock: () => void;
  try {
    mkdirSync(dir, { recursive: true });
    unlock = lockFolder(dir);
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`Can't write to ${dir}: ${messageOf(error)}`);
  }
  try {
    return await work();
  } finally {
    unlock();
  }
}

/** Writes a file that the user named, unless it is one of a run folder's own. */
export async function writeOutput(path: string, pieces: Iterable<string> | AsyncIterable<string>): Promise<void> {
  const isOwn = Object.values<string>(FILES).includes(basename(path).toLowerCase());
  if (isOwn && existsSync(join(dirname(path), FILES.manifest)))
    throw new UsageError(`${path} belongs to a run folder, and is left as it is`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    // Such as /dev/stdout, which must not be replaced.
    const isSpecial = lstatSync(path, { throwIfNoEntry: false })?.isFile() === false;
    await (isSpecial ? writeFile(path, pieces) : replaceFile(path, pieces));
  } catch (error) {
    const isMisnamed = ['EISDIR', 'ENOTDIR', 'EEXIST', 'EACCES', 'EROFS'].includes(codeOf(error) ?? '');
    throw isMisnamed ? new UsageError(`Can't write ${path}: ${messageOf(error)}`) : error;
  }
}

export function writeManifest(dir: string, manifest: Manifest): void {
  replaceFileSync(join(dir, FILES.manifest), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** For a folder that is locked and has its manifest. */
export function openWriter(dir: string): FolderWriter {
  mkdirSync(join(dir, 'media'), { recursive: true });
  endAtWholeLine(join(dir, FILES.traces));
  const stored = new Set<string>();
  return {
    keep(medium) {
      const path = `media/${medium.sha256}.${extensionOf(medium)}`;
      if (!stored.has(path) && !existsSync(join(dir, path))) replaceFileSync(join(dir, path), medium.bytes);
      stored.add(path);
      return path;
    },
    append: (trace) => appendLine(join(dir, FILES.traces), trace),
  };
}
