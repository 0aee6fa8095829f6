import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf, messageOf, UsageError } from './errors.js';

const folded = (name: string): string => name.normalize('NFC').toLowerCase();

/** A path as it is on disk. One that was written on Windows or a Mac may have backslashes, or another letter case. */
export function onDisk(given: string): string {
  const path = existsSync(given) ? given : given.replaceAll('\\', '/');
  if (existsSync(path) || dirname(path) === path) return path;
  const folder = onDisk(dirname(path));
  const isFolder = existsSync(folder) && statSync(folder).isDirectory();
  const matches = isFolder ? readdirSync(folder).filter((name) => folded(name) === folded(basename(path))) : [];
  if (matches.length > 1) throw new UsageError(`${given} could be ${matches.join(' or ')}. Write its name as it is`);
  return matches[0] ? join(folder, matches[0]) : path;
}

/** A file that a user named. One that is too large is refused before it is read. */
export function readUserFile(given: string, mostMegabytes: number): Buffer {
  try {
    const path = onDisk(given);
    const stats = statSync(path);
    if (stats.isCharacterDevice() && path !== '/dev/null' && path !== '/dev/stdin') throw new Error('it is a device');
    if (stats.size > mostMegabytes * 1e6)
      throw new Error(`it has ${Math.ceil(stats.size / 1e6)} MB, and the limit is ${mostMegabytes} MB`);
    return readFileSync(path);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(
      `Can't read ${given}: ${codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error)}`,
    );
  }
}
