// A process that is killed can't remove its temporary folders. Each names its owner, so that a later one can.
import { createHash } from 'node:crypto';
import { lstatSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HOST, isRunning } from './processes.js';

/** Containers may share a folder, and not their process ids. It is short, since a socket's path may lead through it. */
const MACHINE = createHash('sha256').update(HOST).digest('hex').slice(0, 6);

const OWNED = new RegExp(`^inroad-[a-z]+-${MACHINE}-(\\d+)-\\w{6}$`);

/** Removes the folders in `parent` that this user's dead processes have left. */
export function clearAbandonedFolders(parent = tmpdir()): void {
  try {
    for (const name of readdirSync(parent)) {
      const [path, pid] = [join(parent, name), OWNED.exec(name)?.[1]];
      if (pid === undefined || isRunning(Number(pid))) continue;
      if (lstatSync(path).uid === (process.getuid?.() ?? 0)) rmSync(path, { recursive: true, force: true });
    }
  } catch {
    // Another process is clearing them too, or the folder can't be listed. Neither is a reason to stop.
  }
}

const cleared = new Set<string>();

/** `purpose` is one word in lower case. The caller removes the folder. */
export function makeTempFolder(purpose: string, parent = tmpdir()): string {
  if (!cleared.has(parent)) clearAbandonedFolders(parent);
  cleared.add(parent);
  return mkdtempSync(join(parent, `inroad-${purpose}-${MACHINE}-${process.pid}-`));
}
