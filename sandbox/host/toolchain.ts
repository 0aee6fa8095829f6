// Finds where interpreters and packages are installed, so that a sandbox can show those and nothing around them.
import { type Dirent, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import which from 'which';
import { foldersAbove, holds, type Link, trailOf } from '../paths.js';

/** Each names an installation. */
const PREFIXES = [
  ...['VIRTUAL_ENV', 'CONDA_PREFIX', 'PYENV_ROOT', 'PYTHONUSERBASE', 'NVM_DIR', 'RUSTUP_HOME', 'JAVA_HOME', 'GOROOT'],
  ...['ASDF_DIR', 'ASDF_DATA_DIR', 'MISE_DATA_DIR'],
];
/** Each lists folders of packages. */
const LISTS = ['PYTHONPATH', 'NODE_PATH', 'LD_LIBRARY_PATH', 'CLASSPATH', 'GEM_HOME', 'GEM_PATH', 'DOTNET_ROOT'];
const SETTINGS = /^(?:PATH|LANG|LC_\w+|TZ|PYENV_VERSION)$/;

/** What programs look for in HOME, which is another folder inside. */
const IN_HOME = { PYTHONUSERBASE: '.local', PYENV_ROOT: '.pyenv', RUSTUP_HOME: '.rustup' };

const BIN = /^(?:s?bin|shims|condabin)$/;
const PYTHON = /\/bin\/(?:python|pypy)[\d.]*t?$/;

/** What is shown of an installation. Not `share` or `etc`, where ~/.local and its like keep logins. */
const PARTS = [
  ...['bin', 'lib', 'lib64', 'libexec', 'include', 'pyvenv.cfg'],
  // Those of version managers.
  ...['shims', 'versions', 'version', 'plugins', 'pyenv.d', 'installs'],
  ...['toolchains', 'update-hashes', 'settings.toml'],
];

/** An installation with one of these is shown whole: conda, a JDK, Go, Homebrew. */
const SELF_CONTAINED = ['conda-meta', 'lib/jvm.cfg', 'pkg/tool', 'Cellar'];

export interface Toolchain {
  /** Real paths of files and folders. Some may be inside others. */
  paths: string[];
  links: Link[];
  variables: NodeJS.ProcessEnv;
}

export interface ToolchainQuestion {
  /** By name on PATH, or by path. */
  programs: readonly string[];
  workspace: string | undefined;
  /** Whether a folder holds too much to be shown, as HOME does. */
  isTooWide: (path: string) => boolean;
}

function toolchainVariables(): NodeJS.ProcessEnv {
  const usual = Object.entries(IN_HOME).map(([name, folder]): [string, string] => [name, join(homedir(), folder)]);
  const given = Object.entries(process.env).filter(
    ([name, value]) => value && (SETTINGS.test(name) || PREFIXES.includes(name) || LISTS.includes(name)),
  );
  return Object.fromEntries([...usual.filter(([, folder]) => existsSync(folder)), ...given]);
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The path on a script's first line. */
function interpreterOf(file: string): string | undefined {
  try {
    return statSync(file).size < 2 ** 20 ? /^#! *(\/\S+)/.exec(readFileSync(file, 'latin1'))?.[1] : undefined;
  } catch {
    return undefined;
  }
}

export function findToolchain({ programs, workspace, isTooWide }: ToolchainQuestion): Toolchain {
  const [paths, links, scanned] = [new Set<string>(), new Map<string, Link>(), new Set<string>()];

  const isInWorkspace = (path: string): boolean => workspace !== undefined && holds(workspace, path);

  function follow(path: string): string | undefined {
    const trail = isAbsolute(path) ? trailOf(path) : undefined;
    // A workspace may be a stranger's, so the only link that leads out of it is a virtual environment's to its Python.
    if (!trail || (trail.links.some((link) => isInWorkspace(link.path)) && !PYTHON.test(trail.real))) return undefined;
    for (const link of trail.links) links.set(link.path, link);
    return trail.real;
  }

  function show(path: string): string | undefined {
    const real = follow(path);
    if (real === undefined || isTooWide(real)) return undefined;
    paths.add(real);
    return real;
  }

  function showInstallation(prefix: string): void {
    const real = follow(prefix);
    // ~/bin and /usr/bin are no sign that their neighbours belong to them.
    if (real === undefined || isTooWide(real) || scanned.has(`${real}/`)) return;
    scanned.add(`${real}/`);
    if (SELF_CONTAINED.some((sign) => existsSync(join(real, sign)))) show(real);
    for (const part of PARTS) (BIN.test(part) ? showProgramsIn : show)(join(real, part));
  }

  function showProgramsIn(folder: string): void {
    const real = show(folder);
    if (real === undefined || scanned.has(real)) return;
    scanned.add(real);
    if (BIN.test(basename(real))) showInstallation(dirname(real));
    for (const entry of entriesOf(real)) if (entry.isSymbolicLink()) showProgram(join(real, entry.name));
  }

  function showProgram(path: string): void {
    const real = follow(path);
    // Only a program is followed, so that a link in a folder of programs can't bring in any file that it likes.
    if (real === undefined || !statSync(real).isFile() || !(statSync(real).mode & 0o111)) return;
    show(real);
    const packages = foldersAbove(real).findLast((folder) => basename(folder) === 'node_modules');
    if (packages) show(packages);
    else if (BIN.test(basename(dirname(real)))) showProgramsIn(dirname(real));
  }

  function showPackagesAbove(path: string): void {
    for (const folder of foldersAbove(path)) show(join(folder, 'node_modules'));
  }

  const variables = toolchainVariables();
  const listed = (name: string): string[] => variables[name]?.split(':') ?? [];
  for (const folder of listed('PATH')) showProgramsIn(folder);
  for (const prefix of PREFIXES.flatMap(listed)) showInstallation(prefix);
  for (const folder of LISTS.flatMap(listed)) show(folder);

  for (const program of programs) {
    const path = program.includes('/') ? resolve(workspace ?? '', program) : which.sync(program, { nothrow: true });
    const real = path ? follow(path) : undefined;
    if (real === undefined || !statSync(real).isFile()) continue;
    show(real);
    showProgram(real);
    showPackagesAbove(real);
    showProgram(interpreterOf(real) ?? '');
  }

  if (workspace !== undefined) {
    showPackagesAbove(workspace);
    for (const { name } of entriesOf(workspace)) showProgram(join(workspace, name, 'bin/python'));
  }
  return { paths: [...paths], links: [...links.values()], variables };
}
