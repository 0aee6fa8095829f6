// A workspace that an overlay can't make writable is copied, once for a sweep. Root's always is.
import { rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { makeTempFolder } from '../../base/temp-folders.js';
import { hostIdentity } from './identity.js';
import { runOnTree, secretFilesIn } from './survey.js';

export interface WorkspaceCopy {
  path: string;
  remove(): Promise<void>;
}

/** The copy belongs to the commands' user, and has none of the files that are hidden. */
export async function copyWorkspace(workspace: string): Promise<WorkspaceCopy> {
  // Only inroad's user can enter this folder, whoever owns what is in it.
  const folder = makeTempFolder('workspace');
  const path = join(folder, 'copy');
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true });
  const { uid, gid } = hostIdentity();
  try {
    await runOnTree('cp', ['-a', workspace, path]).finally(() =>
      // A read-only folder couldn't be emptied afterwards.
      runOnTree('find', [path, '-type', 'd', '!', '-perm', '-700', '-exec', '/bin/chmod', 'u+rwx', '{}', ';']),
    );
    for (const file of await secretFilesIn(path)) {
      rmSync(Buffer.concat([Buffer.from(`${path}/`), file]), { recursive: true });
    }
    await runOnTree('chown', ['-hR', `${uid}:${gid}`, path]);
    return { path, remove };
  } catch (error) {
    await remove();
    throw error;
  }
}
