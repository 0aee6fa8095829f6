// Lists what differs from the start. It looks only where the overlay's upper folder shows that something was touched.
import { contentOf } from '../content.js';
import type { Change, Changes, Content, Place } from '../contract.js';
import { bytesOf, childOf, type Entry, fromRaw, namesIn, openEntry, type RawName } from './entry.js';
import { viewsOf } from './mounts.js';

/** For each place, so that a cache in HOME can't push the workspace's changes off the list. */
const MOST = { changes: 5000, depth: 100, bytesOfAFile: 2 ** 20, bytes: 16 * 2 ** 20 };

const CHUNK = 2 ** 20;

/** One path, in each of the views that has it. */
type Views = Partial<Record<'before' | 'after' | 'touched', Entry>>;

function kindOf({ stats }: Entry): Change['kind'] {
  if (stats.isFile()) return 'file';
  if (stats.isDirectory()) return 'folder';
  return stats.isSymbolicLink() ? 'link' : 'special';
}

/** Being in the upper folder proves nothing: opening a file for writing puts it there. */
function differs(before: Entry, after: Entry): boolean {
  if (before.stats.mode !== after.stats.mode) return true;
  if (before.target && after.target) return !before.target.equals(after.target);
  if (!after.stats.isFile()) return false;
  if (before.stats.size !== after.stats.size) return true;
  for (let from = 0; from < after.stats.size; from += CHUNK) {
    if (!bytesOf(before, CHUNK, from).equals(bytesOf(after, CHUNK, from))) return true;
  }
  return false;
}

/** A folder that was removed and made again has no mark for each file that it lost. The top one can't be removed. */
function namesToCompare({ before, after, touched }: Views, isTop: boolean): RawName[] {
  if (isTop) return namesIn(touched).sort();
  const remaining = new Set(namesIn(after));
  return [...new Set([...namesIn(touched), ...namesIn(before).filter((name) => !remaining.has(name))])].sort();
}

function changesIn(place: Place): Changes {
  const found: Changes = { changes: [], cut: false };
  let bytesLeft = MOST.bytes;

  function contentNow(entry: Entry): Content | undefined {
    if (entry.target) return contentOf(entry.target, false);
    if (!entry.stats.isFile()) return undefined;
    const bytes = bytesOf(entry, Math.min(MOST.bytesOfAFile, bytesLeft));
    bytesLeft -= bytes.length;
    return contentOf(bytes, bytes.length < entry.stats.size);
  }

  function compare(names: RawName[], { before, after }: Views): void {
    const entry = after ?? before;
    if (!entry || (before && after && !differs(before, after))) return;
    const how = before ? (after ? 'modified' : 'deleted') : 'created';
    const [path, content] = [fromRaw(names.join('/')), after && contentNow(after)];
    const mode = entry.stats.mode & 0o7777;
    found.changes.push({ place, path, how, kind: kindOf(entry), mode, ...(content && { content }) });
  }

  function descend(names: RawName[], folder: Views): void {
    for (const name of namesToCompare(folder, names.length === 0)) {
      if (found.changes.length >= MOST.changes || names.length >= MOST.depth) {
        found.cut = true;
        return;
      }
      const child: Views = {};
      try {
        for (const view of ['before', 'after', 'touched'] as const) child[view] = childOf(folder[view], name);
        compare([...names, name], child);
        descend([...names, name], child);
      } catch {
        // It changed as it was read, or the host doesn't let it be read.
        found.cut = true;
      } finally {
        for (const entry of Object.values(child)) entry?.close();
      }
    }
  }

  const top = Object.fromEntries(Object.entries(viewsOf(place)).map(([view, path]) => [view, openEntry(path)]));
  try {
    compare(['.'], top);
    descend([], top);
  } finally {
    for (const entry of Object.values(top)) entry.close();
  }
  return found;
}

export function listChanges(): Changes {
  const places = [changesIn('workspace'), changesIn('home')];
  return { changes: places.flatMap(({ changes }) => changes), cut: places.some(({ cut }) => cut) };
}
