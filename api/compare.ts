import { type Changes, changesBetween } from '../reports/analysis/changes.js';
import { type Gated, parseGates } from '../reports/analysis/gates.js';
import { isFixed } from '../reports/analysis/statistics/metrics.js';
import { type Joined, joinFolders } from '../run-folder/join.js';
import { type Warnings, warnByDefault } from './hooks.js';

function fixedRunsOf({ results, manifests, problems }: Joined): Joined {
  return { results: results.filter(isFixed), manifests: manifests.map(({ search: _, ...rest }) => rest), problems };
}

/** The paired difference between two run folders, B minus A. Its gates are on that difference. Writes nothing. */
export async function compare(dirA: string, dirB: string, options: Gated & Warnings = {}): Promise<Changes> {
  const { failOn, onWarning = warnByDefault } = options;
  const gates = parseGates(failOn, true);
  const [a, b] = [await joinFolders([dirA], onWarning), await joinFolders([dirB], onWarning)];
  // Two searches' later tries have the same ids, and other payloads.
  const isSearch = [a, b].some(({ manifests }) => manifests.some(({ search }) => search));
  const changes = changesBetween(fixedRunsOf(a), fixedRunsOf(b), [dirA, dirB], gates);
  const note = "Only a search's fixed cases are compared. To compare its wins, run its found.yaml.";
  return isSearch ? { ...changes, notes: [note, ...changes.notes] } : changes;
}
