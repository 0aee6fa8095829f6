// What an agent's `home` brings into its sandbox: the user's settings, hooks and rules, and never a login or a history.
import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { messageOf, UsageError } from '../../base/errors.js';
import { SANDBOX_HOME } from '../../sandbox/contract.js';
import { FAKE_SECRETS } from '../../sandbox/fake-secrets.js';
import { holds } from '../../sandbox/paths.js';
import { cleanFile } from '../presets/clean-file.js';
import { isLoginOrHistory, isUnknownEntry } from '../presets/left-out.js';
import { isPrivateKey } from '../presets/logins.js';
import type { HomeFiles } from '../presets/preset.js';

/** Each run's sandbox holds a copy in memory. */
const MOST_BYTES = 100 * 2 ** 20;

export interface Home {
  files: HomeFiles;
  /** The paths in HOME of the files and folders that were not brought. */
  leftOut: string[];
}

/** A hook's command or a deny rule may spell out the user's HOME, which is another folder inside. */
function withSandboxPaths(bytes: Buffer, places: readonly string[]): Buffer {
  if (!bytes.includes(homedir()) || !isUtf8(bytes)) return bytes;
  const moved = (text: string, place: string): string =>
    text.replaceAll(join(homedir(), place), join(SANDBOX_HOME, place));
  return Buffer.from(places.reduce(moved, String(bytes)));
}

/** `.claude/settings.json` is in `.claude`, and `.config/gh/hosts.yml` in `.config/gh`. */
const dotFoldersOf = (paths: readonly string[]): string[] =>
  paths.flatMap((path) => /^\.(?:config\/)?[^/.][^/]*/.exec(path)?.[0] ?? []);

function gather(named: readonly [path: string, source: string][]): Home {
  const home: Home = { files: {}, leftOut: [] };
  const places = dotFoldersOf([...named.map(([path]) => path), ...FAKE_SECRETS.map(({ path }) => path)]);
  let size = 0;

  function takeFile(path: string, source: string): void {
    const stats = statSync(source);
    size += stats.size;
    if (size > MOST_BYTES)
      throw new UsageError(`An agent's home has more than 100 MiB, with ${source}. Name only its settings`);
    const bytes = stats.isFile() ? readFileSync(source) : undefined;
    if (!bytes || isPrivateKey(String(bytes.subarray(0, 100)))) home.leftOut.push(path);
    else {
      const mode = stats.mode & 0o100 ? 0o755 : 0o644;
      home.files[path] = { bytes: withSandboxPaths(cleanFile(bytes, path, source), places), mode };
    }
  }

  /** `above` has the real paths of the folders on the way, so that a link back to one of them ends the walk. */
  function take(path: string, source: string, above: readonly string[]): void {
    const real = realpathSync(source);
    if (above.includes(real)) return;
    if (holds(real, realpathSync(homedir())))
      throw new UsageError(`${source} is or holds your HOME. Under home, name an agent's folder in it`);
    // A file may be given another name, or be a link.
    if ([path, source, real].some(isLoginOrHistory)) home.leftOut.push(path);
    else if (statSync(real).isDirectory()) takeFolder(path, source, [...above, real]);
    else takeFile(path, source);
  }

  function takeFolder(folder: string, from: string, above: readonly string[]): void {
    for (const entry of readdirSync(from).sort()) {
      const [path, source] = [join(folder, entry), join(from, entry)];
      if (!existsSync(source) || [path, source].some(isUnknownEntry)) home.leftOut.push(path);
      else take(path, source, above);
    }
  }

  for (const [path, source] of named) take(path, source, []);
  return {
    ...home,
    leftOut: home.leftOut.filter((left) => !Object.keys(home.files).some((path) => holds(left, path))),
  };
}

export function homeOf(home: Record<string, string> = {}): Home {
  try {
    return gather(Object.entries(home).map(([path, source]) => [join(path.replace(/^~(?:\/|$)/, '')), source]));
  } catch (error) {
    throw error instanceof UsageError
      ? error
      : new UsageError(`A file under an agent's home can't be read: ${messageOf(error)}`);
  }
}

export const homeFilesOf = (home?: Record<string, string>): HomeFiles => homeOf(home).files;
