import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const NOT_SOURCE = new Set(['node_modules', 'dist', 'test', 'examples', 'runs', 'bench']);

/**
 * The product's files whose paths match, relative to `base`, with forward slashes.
 * @type {(base?: string, pattern?: RegExp, folder?: string) => string[]}
 */
export function sourceFiles(base = root, pattern = /\.tsx?$/, folder = '') {
  return readdirSync(join(base, folder), { withFileTypes: true })
    .flatMap((entry) => {
      const path = folder + entry.name;
      if (entry.name.startsWith('.') || NOT_SOURCE.has(path)) return [];
      if (entry.isDirectory()) return sourceFiles(base, pattern, `${path}/`);
      return pattern.test(path) ? [path] : [];
    })
    .sort();
}
