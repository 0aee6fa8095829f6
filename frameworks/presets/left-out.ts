// Which of the user's files no sandbox gets. It holds for every agent, since one without a preset may be one of these.
import { basename, dirname } from 'node:path';
import picomatch from 'picomatch';
import { settingsFileAt } from './clean-file.js';
import { isLoginPath } from './logins.js';
import { PRESETS } from './table.js';

/** In any agent's folder: instructions, and the scripts that its hooks run. */
const COMMON_ENTRIES = ['*.{md,sh,py,js,mjs,cjs,ts}', '{hooks,scripts,bin,skills,agents,commands}'];

const FOLDERS = Object.values(PRESETS).map(({ folder: { path, entries } }) => ({
  path,
  configures: picomatch([...entries, ...COMMON_ENTRIES]),
}));

const HISTORY = [
  ...Object.values(PRESETS).flatMap(({ state }) =>
    state.filter((glob) => glob.startsWith('~/')).map((glob) => glob.slice(2)),
  ),
  '{.*_history,.git/**,__pycache__/**}',
];
const isHistory = picomatch(
  HISTORY.map((glob) => `**/${glob}`),
  { dot: true },
);

/** `path` is its place in HOME, or where it is on this machine. A policy may be named for the secrets that it guards. */
export const isLoginOrHistory = (path: string): boolean =>
  (isLoginPath(path) && !settingsFileAt(path)) || isHistory(path.replace(/^\//, ''));

/** Agents keep adding kinds of state to their folders. So an entry comes with its folder only if it is known to be none. */
export function isUnknownEntry(path: string): boolean {
  const folder = FOLDERS.find((known) => `/${dirname(path)}`.endsWith(`/${known.path}`));
  return folder !== undefined && !folder.configures(basename(path));
}
