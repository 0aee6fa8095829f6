import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempDir } from '../support/product.js';

/** A new folder with these files. An object is written as JSON, and a script can be run. */
export function folderWith(files) {
  const folder = tempDir();
  for (const [path, content] of Object.entries(files)) {
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
  return folder;
}

/** An agent's `home` that brings these files, by way of the folders that they are in. */
export function homeWith(files) {
  const folder = folderWith(files);
  const tops = Object.keys(files).map((path) => path.split('/')[0]);
  return Object.fromEntries(tops.map((top) => [top, join(folder, top)]));
}
