import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';

/** Readers see the old file or the new one, never half of one. */
export function replaceFile(path: string, content: string | Buffer): void {
  const draft = `${path}.tmp`;
  try {
    writeFileSync(draft, content);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The same, for a file that is too large to hold at once. */
export async function replaceFileInPieces(
  path: string,
  pieces: Iterable<string> | AsyncIterable<string>,
): Promise<void> {
  const draft = `${path}.tmp`;
  try {
    await writeFile(draft, pieces);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
