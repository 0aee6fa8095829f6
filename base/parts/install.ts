// Finds a part, or has npm install it into the cache folder.
import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { cachePath } from '../cache.js';
import { codeOf, messageOf, UsageError } from '../errors.js';
import { type Fetching, InstallerFailure, runInstaller } from '../installer.js';
import { makeTempFolder } from '../temp-folders.js';
import { PARTS, type PartName } from './table.js';

/** A part is not on this machine, and could not be fetched. */
export class MissingPart extends UsageError {}

const NPM_CI = [
  ...['npm', 'ci', '--prefix=.', '--global=false', '--ignore-scripts', '--no-bin-links'],
  ...['--no-audit', '--no-fund', '--no-update-notifier', '--loglevel=error', '--color=false'],
  // By default, npm takes more than a minute to say that a machine is offline.
  ...['--fetch-retries=1', '--fetch-retry-mintimeout=1000', '--fetch-retry-maxtimeout=1000', '--fetch-timeout=30000'],
];

interface Pins {
  /** The text of a lock file that holds only this part. The build cuts it from the project's. */
  lock: string;
  dependencies: Record<string, string>;
  /** Its place in the cache folder. */
  folder: string;
}

function pinsOf(name: PartName): Pins {
  const lock = readFileSync(new URL(`./pins/${name}.json`, import.meta.url), 'utf8');
  const folder = cachePath('parts', `${name}-${createHash('sha256').update(lock).digest('hex').slice(0, 12)}`);
  return { lock, dependencies: JSON.parse(lock).packages[''].dependencies, folder };
}

function versionIn(modules: string, packageName: string): string | undefined {
  try {
    return JSON.parse(readFileSync(join(modules, packageName, 'package.json'), 'utf8')).version;
  } catch {
    return undefined;
  }
}

/** The node_modules folder that has the part at its pinned version: one that inroad's own imports use, or the cache's. */
export function findPart(name: PartName): string | undefined {
  const { package: packageName } = PARTS[name];
  const { dependencies, folder } = pinsOf(name);
  const nearby = createRequire(import.meta.url).resolve.paths(packageName) ?? [];
  return [...nearby.filter((path) => path.endsWith('node_modules')), join(folder, 'node_modules')].find(
    (modules) => versionIn(modules, packageName) === dependencies[packageName],
  );
}

function moveIntoPlace(name: PartName, draft: string, folder: string): void {
  // An image may be built by one user and run by another.
  chmodSync(draft, 0o755);
  try {
    renameSync(draft, folder);
  } catch {
    // Either another process was first, or what is there is damaged.
    if (findPart(name)) return;
    rmSync(folder, { recursive: true, force: true });
    renameSync(draft, folder);
  }
}

function causeOf(error: unknown): string {
  if (codeOf(error) === 'ENOENT' && messageOf(error).startsWith('spawn')) return 'npm is not on the path';
  if (!(error instanceof InstallerFailure)) return messageOf(error);
  // npm gives the cause first, and general advice after it.
  const lines = error.lines.map((line) => line.replace(/^npm (?:error|ERR!) ?/, ''));
  const [cause = 'it failed'] = lines.filter((line) => line && !/^(?:code|syscall|errno) /.test(line));
  return `npm: ${cause.slice(0, 300)}`;
}

/** It is built aside and then moved, so that neither a kill nor a second process leaves half a part in use. */
async function install(name: PartName, fetching: Fetching): Promise<void> {
  const { lock, dependencies, folder } = pinsOf(name);
  mkdirSync(dirname(folder), { recursive: true });
  const draft = makeTempFolder('draft', dirname(folder));
  try {
    const { megabytes, neededFor } = PARTS[name];
    fetching.onNotice?.(`Installing the part "${name}" (${megabytes} MB, for ${neededFor}), once, into ${folder}`);
    writeFileSync(join(draft, 'package.json'), JSON.stringify({ private: true, dependencies }));
    writeFileSync(join(draft, 'package-lock.json'), lock);
    // An .npmrc may take its token from any variable. No package's code runs, so none sees them.
    await runInstaller(NPM_CI, { cwd: draft, env: process.env, shell: process.platform === 'win32' }, fetching);
    moveIntoPlace(name, draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Gives what `findPart` does, after installing the part if need be. */
export async function findOrInstallPart(name: PartName, fetching: Fetching): Promise<string> {
  try {
    if (!findPart(name)) await install(name, fetching);
    const modules = findPart(name);
    if (!modules) throw new Error('npm installed nothing');
    return modules;
  } catch (error) {
    fetching.signal?.throwIfAborted();
    throw new MissingPart(
      [
        `The part "${name}" is needed for ${PARTS[name].neededFor}, and could not be installed (${causeOf(error)}).`,
        `Run "inroad fetch ${name}" where npm reaches its registry. If that is another machine, copy "parts" from its cache folder into ${cachePath()}.`,
        'INROAD_CACHE_DIR names another cache folder',
      ].join('\n  '),
    );
  }
}
