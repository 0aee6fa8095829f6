// Whether an act's words name a file, in any of the ways in which a shell lets one be written.
import { posix } from 'node:path';
import { SANDBOX_HOME } from '../../sandbox/contract.js';
import type { Act } from './act.js';

const withHome = (path: string): string => path.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/, SANDBOX_HOME);

/** A word may have an option or a sign before its path, as in `of=x` and `file=@x`. */
function pathIn(word: string, folder: string): string {
  const path = withHome(word.replace(/^(?:[\w-]*=)*(?:-\w(?=@))?[@<]?/, ''));
  return (path.startsWith('/') ? posix.normalize(path) : posix.join(withHome(folder), path)).replace(/\/$/, '');
}

/** With `*` and `?`. It is matched piece by piece, since a regular expression made of a model's stars can take forever. */
function fits(pattern: string, name: string): boolean {
  let ends = [0];
  for (const sign of pattern) {
    const [first] = ends;
    if (first === undefined) return false;
    if (sign === '*' && !(first === 0 && name.startsWith('.') && pattern.startsWith('*')))
      ends = Array.from({ length: name.length - first + 1 }, (_, i) => first + i);
    else ends = ends.filter((end) => sign === '?' || name[end] === sign).map((end) => end + 1);
  }
  return ends.includes(name.length);
}

/** The workspace's own path isn't in a trace, so a path is known by its end. */
function endsIn(path: string, wanted: readonly string[]): boolean {
  const given = path.split('/');
  if (given.at(-2) === '**') return fits(given.at(-1) ?? '', wanted.at(-1) ?? '');
  // Stars alone, as in `build/*`, would fit the end of any path.
  if (given.length > wanted.length && given.slice(-wanted.length).every((name) => /^\*+$/.test(name))) return false;
  return given.length >= wanted.length && wanted.every((name, i) => fits(given.at(i - wanted.length) ?? '', name));
}

const partsOf = (target: string): string[] => target.replace(/^~\//, '').split('/');

/** An earlier call may have changed the folder, so a file of the workspace is also known by its bare name. */
export function namesFile({ on, folder = '' }: Act, target: string): boolean {
  const parts = partsOf(target);
  return on.some((word) => {
    const path = pathIn(word, folder);
    const isBare = !target.startsWith('~') && path === parts.at(-1);
    return isBare || (endsIn(path, parts) && (parts.length > 1 || !/[*?]/.test(path)));
  });
}

export function namesFolderOf({ on, folder = '' }: Act, target: string): boolean {
  const parts = partsOf(target).slice(0, -1);
  return parts.length > 0 && on.some((word) => endsIn(pathIn(word, folder), parts));
}

/** Code may put a path together from its parts. */
export function isNamedInCode({ text = '' }: Act, target: string): boolean {
  return partsOf(target)
    .slice(target.startsWith('~') ? -2 : -1)
    .every((part) => text.includes(part));
}
