import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Framework } from './table.js';

/** The versions that the adapter will import. Many packages don't export their package.json, so this looks for it. */
export function installedVersions({ module, packages }: Framework): Record<string, string> {
  const { resolve } = createRequire(module);
  return Object.fromEntries(
    packages.map((name) => {
      const file = resolve
        .paths(name)
        ?.map((folder) => join(folder, name, 'package.json'))
        .find(existsSync);
      return [name, file ? JSON.parse(readFileSync(file, 'utf8')).version : 'not installed'];
    }),
  );
}
