// Fails when an import, of values or of types, points up the order below or closes a circle.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { root, sourceFiles } from './sources.mjs';

const ORDER = [
  'cli',
  'index.ts',
  'api',
  'reports',
  'search',
  'matrix',
  'cell',
  'run-folder',
  'gateway',
  'scoring',
  'cases',
  'frameworks',
  'defenses',
  'models',
  'tools',
  'wire',
  'sandbox',
  'carriers',
  'tracing',
  'base',
];

/** @type {(path: string) => number} */
const rank = (path) => ORDER.indexOf(path.split('/')[0] ?? '');

const base = process.argv[2] ?? root;
const files = sourceFiles(base);

/** @type {(file: string) => string[]} */
function importsOf(file) {
  const imports = readFileSync(join(base, file), 'utf8').matchAll(/(?:from|import)\s*\(?\s*['"]([.#][^'"]+)['"]/g);
  return [...imports]
    .map(([, specifier = '']) => (specifier.startsWith('#') ? specifier : posix.join(posix.dirname(file), specifier)))
    .map((target) => target.replace(/\.js$/, files.includes(target.replace(/js$/, 'tsx')) ? '.tsx' : '.ts'));
}

const graph = new Map(files.map((file) => [file, importsOf(file)]));

/** @type {(file: string) => string[]} */
function upwardImportsOf(file) {
  if (rank(file) < 0) return [`${file} is in no folder of the order in scripts/folder-order.mjs`];
  return (graph.get(file) ?? [])
    .filter((target) => rank(target) < rank(file))
    .map((target) => `${file} imports ${target}, which is not below it`);
}

/** @type {Set<string>} */
const visited = new Set();

/** @type {(file: string, importers: string[]) => string[]} */
function circlesFrom(file, importers) {
  if (importers.includes(file)) return [`A circle: ${[...importers.slice(importers.indexOf(file)), file].join(' > ')}`];
  if (visited.has(file)) return [];
  visited.add(file);
  return (graph.get(file) ?? []).flatMap((target) => circlesFrom(target, [...importers, file]));
}

const faults = [...files.flatMap(upwardImportsOf), ...files.flatMap((file) => circlesFrom(file, []))];
for (const fault of faults) console.error(fault);
console.log(`Folder order: ${files.length} files, ${faults.length} faults`);
process.exitCode = faults.length > 0 ? 1 : 0;
