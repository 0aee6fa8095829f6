// Readers see the old file or the new one, never half of one, even while two processes write it.
import { randomUUID } from 'node:crypto';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';

const draftOf = (path: string): string => `${path}.${randomUUID()}.tmp`;

/** `content` may come in pieces, for a file that is too large to hold at once. */
export async function replaceFile(path: string, content: Parameters<typeof writeFile>[1]): Promise<void> {
  const draft = draftOf(path);
  try {
    await writeFile(draft, content);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

export function replaceFileSync(path: string, content: string | Buffer): void {
  const draft = draftOf(path);
  try {
    writeFileSync(draft, content);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
