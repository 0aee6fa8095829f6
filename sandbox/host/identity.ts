// Whose rights a sandbox's commands have on the host.
import { readFileSync } from 'node:fs';

/**
 * Root's commands run as nobody. Even with no capabilities, uid 0 owns /proc/sys, the devices and the cgroups, reads
 * root's files, and is exempt from the limit on processes.
 */
export const NOBODY = 65534;

export const isRoot = (): boolean => process.getuid?.() === 0;

export function hostIdentity(): { uid: number; gid: number } {
  return isRoot() ? { uid: NOBODY, gid: NOBODY } : { uid: process.getuid?.() ?? 0, gid: process.getgid?.() ?? 0 };
}

/** The same user, as the keeper's namespace numbers it. */
export const idInKeeper = (): number => (isRoot() ? NOBODY : 0);

/** For root's keeper: each id that exists here is itself. */
export function sameIds(map: 'uid_map' | 'gid_map'): string {
  return readFileSync(`/proc/self/${map}`, 'utf8').replace(/^ *(\d+) +\d+ +(\d+)$/gm, '$1 $1 $2');
}
