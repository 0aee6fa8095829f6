import type { Changes } from '../reports/analysis/changes.js';
import { changesBetween } from '../reports/analysis/changes.js';
import type { Gated } from '../reports/analysis/gates.js';
import { parseGates } from '../reports/analysis/gates.js';
import { joinFolders } from '../run-folder/join.js';
import type { Warnings } from './hooks.js';
import { warnByDefault } from './hooks.js';

/** The paired difference between two run folders, B minus A. Its gates are on that difference. Writes nothing. */
export async function compare(dirA: string, dirB: string, options: Gated & Warnings = {}): Promise<Changes> {
  const { failOn, onWarning = warnByDefault } = options;
  const gates = parseGates(failOn, true);
  const [a, b] = [await joinFolders([dirA], onWarning), await joinFolders([dirB], onWarning)];
  return changesBetween(a, b, [dirA, dirB], gates);
}
