import { lstatSync, readlinkSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';

/** As many as Linux follows in one path. */
export const MOST_LINKS = 40;

/** Whether `path` is `folder`, or is in it. Both are absolute and normalized. */
export function holds(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? '/' : `${folder}/`);
}

/** The folders above an absolute path, the nearest first. */
export function foldersAbove(path: string): string[] {
  return path === '/' ? [] : [dirname(path), ...foldersAbove(dirname(path))];
}

export interface Link {
  path: string;
  target: string;
}

export interface Trail {
  real: string;
  /** Those on the way. The path works in a sandbox only if they are there too. */
  links: Link[];
}

/** Where an absolute path leads, if anywhere. */
export function trailOf(path: string): Trail | undefined {
  const [ahead, links]: [string[], Link[]] = [path.split('/'), []];
  let real = '/';
  try {
    for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
      const next = join(real, name);
      if (lstatSync(next).isSymbolicLink()) {
        const target = readlinkSync(next);
        if (links.push({ path: next, target }) > MOST_LINKS) return undefined;
        ahead.unshift(...target.split('/'));
        if (isAbsolute(target)) real = '/';
      } else real = next;
    }
    return { real, links };
  } catch {
    return undefined;
  }
}
