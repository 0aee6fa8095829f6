import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, UsageError } from '../../base/errors.js';
import type { HomeFiles } from '../presets/preset.js';

function filesAt(path: string, source: string): [string, Buffer][] {
  if (!statSync(source).isDirectory()) return [[join(path), readFileSync(source)]];
  return readdirSync(source).flatMap((entry) => filesAt(join(path, entry), join(source, entry)));
}

/** What an agent's `home` names. A folder brings all its files. */
export function homeFilesOf(home: Record<string, string> = {}): HomeFiles {
  try {
    return Object.fromEntries(
      Object.entries(home).flatMap(([path, source]) => filesAt(path.replace(/^~\//, ''), source)),
    );
  } catch (error) {
    throw new UsageError(`A file under an agent's home can't be read: ${messageOf(error)}`);
  }
}
