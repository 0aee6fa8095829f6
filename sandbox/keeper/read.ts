// Reads one file of the workspace or HOME.
import { join, relative, resolve } from 'node:path';
import { contentOf } from '../content.js';
import { type Content, SANDBOX_HOME } from '../contract.js';
import { holds, MOST_LINKS } from '../paths.js';
import { bytesOf, childOf, type Entry, openEntry, toRaw } from './entry.js';
import { viewsOf } from './mounts.js';

const LONGEST_READ = 32 * 2 ** 20;

/** A link is followed by its text, as a path of the sandbox, and only to the workspace or HOME. */
export function readInView(workspace: string, given: string, linksLeft = MOST_LINKS): Content | undefined {
  const path = resolve(workspace, given.replace(/^~(?=\/)/, SANDBOX_HOME));
  const [place, top] = holds(workspace, path) ? (['workspace', workspace] as const) : (['home', SANDBOX_HOME] as const);
  if (!holds(top, path) || linksLeft < 0) return undefined;
  const names = relative(top, path).split('/');
  let entry: Entry | undefined = openEntry(viewsOf(place).after);
  try {
    for (const [index, name] of names.entries()) {
      const child = childOf(entry, toRaw(name));
      entry?.close();
      entry = child;
      if (!entry?.target) continue;
      const onward = resolve(join(top, ...names.slice(0, index)), entry.target.toString(), ...names.slice(index + 1));
      return readInView(workspace, onward, linksLeft - 1);
    }
    return entry?.stats.isFile() ? contentOf(bytesOf(entry, LONGEST_READ), entry.stats.size > LONGEST_READ) : undefined;
  } finally {
    entry?.close();
  }
}
