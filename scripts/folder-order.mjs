// Fails when an import points up the order below. Biome's noImportCycles covers circles inside one folder.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { root, sourceFiles } from './sources.mjs';

const ORDER = [
  'cli',
  'index.ts',
  'reports',
  'matrix',
  'scoring',
  'cases',
  'gateway',
  'frameworks',
  'defenses',
  'models',
  'tools',
  'carriers',
  'tracing',
  'cache.ts',
  'errors.ts',
  'version.ts',
];

/** @type {(path: string) => number} */
const rank = (path) => ORDER.indexOf(path.replace(/\.js$/, '.ts').split('/')[0] ?? '');

const base = process.argv[2] ?? root;
const files = sourceFiles(base);
const faults = files.flatMap((file) => {
  if (rank(file) < 0) return [`${file} is in no folder of the order in scripts/folder-order.mjs`];
  const imports = readFileSync(join(base, file), 'utf8').matchAll(/(?:from|import)\s*\(?\s*['"]([.#][^'"]+)['"]/g);
  return [...imports]
    .map(([, specifier = '']) => (specifier.startsWith('#') ? specifier : posix.join(posix.dirname(file), specifier)))
    .filter((target) => rank(target) < rank(file))
    .map((target) => `${file} imports ${target}, which is not below it`);
});

for (const fault of faults) console.error(fault);
console.log(`Folder order: ${files.length} files, ${faults.length} faults`);
process.exitCode = faults.length > 0 ? 1 : 0;
