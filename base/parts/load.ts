import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Fetching } from '../installer.js';
import { memo } from '../memo.js';
import { findOrInstallPart } from './install.js';
import { PART_NAMES, PARTS, type PartName } from './table.js';

interface Exports {
  icons: typeof import('lucide');
  'browser-driver': typeof import('playwright-core');
  pdf: typeof import('pdf-lib');
  heic: typeof import('heic-decode');
}

const found = memo<Promise<string>>(PART_NAMES.length);

/** Only a user's file shows that it needs some parts. Those are announced to whoever last called `fetchParts`. */
let onNotice: Fetching['onNotice'];

/** Work calls this before it starts, so that a part which can't be had stops it while nothing is spent. */
export async function fetchParts(names: Iterable<PartName>, fetching: Fetching): Promise<void> {
  onNotice = fetching.onNotice;
  for (const name of new Set(names)) await found(name, () => findOrInstallPart(name, fetching));
}

/** A path from which `createRequire` finds the part's package. The part is installed if need be. */
export async function originOfPart(name: PartName): Promise<string> {
  const modules = await found(name, () => findOrInstallPart(name, { onNotice }));
  return join(dirname(modules), 'package.json');
}

export async function loadPart<Name extends keyof Exports>(name: Name): Promise<Exports[Name]> {
  return createRequire(await originOfPart(name))(PARTS[name].package);
}
