// Cuts a lock file for each first-use part from the project's, with the same versions and integrity hashes.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PARTS } from '#built/base/parts/table.js';
import { root } from './sources.mjs';

/** @typedef {{ version: string, integrity?: string, dependencies?: Record<string, string> }} Pin */

/** @type {Record<string, Pin>} */
const locked = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8')).packages;

/** Where the package at `from` finds `name`, and that package's pin. @type {(name: string, from: string) => [string, Pin]} */
function locate(name, from) {
  const path = `${from && `${from}/`}node_modules/${name}`;
  const pin = locked[path];
  if (pin?.integrity) return [path, { version: pin.version, integrity: pin.integrity, dependencies: pin.dependencies }];
  if (pin || !from) throw new Error(`package-lock.json has no integrity hash for ${name}`);
  return locate(name, from.replace(/\/?node_modules\/(?:@[^/]+\/)?[^/]+$/, ''));
}

const folder = join(root, 'dist/base/parts/pins');
mkdirSync(folder, { recursive: true });
for (const [part, { package: name }] of Object.entries(PARTS)) {
  const [top, pin] = locate(name, '');
  const pins = new Map([[top, pin]]);
  // The loop also visits what it adds.
  for (const [path, { dependencies = {} }] of pins)
    for (const dependency of Object.keys(dependencies)) pins.set(...locate(dependency, path));
  const packages = { '': { dependencies: { [name]: pin.version } }, ...Object.fromEntries(pins) };
  writeFileSync(join(folder, `${part}.json`), JSON.stringify({ lockfileVersion: 3, requires: true, packages }));
}
