// The lock file names no registry, so "npm ci" fetches each package's whole list of versions just to find its tarball.
// That is a third of its time. This gives it a copy of the lock file with the usual addresses in the user's registry.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './sources.mjs';

const DRAFT = join(root, '.installing');
/** The plain "npm ci" that follows a failure is the patient one. */
const FEW_RETRIES = ['--fetch-retries=1', '--fetch-retry-mintimeout=1000', '--fetch-retry-maxtimeout=1000'];

/** @typedef {{ packages: Record<string, { name?: string, version: string, integrity?: string, resolved?: string }> }} Lock */

/** @type {(args: string[], cwd: string) => import('node:child_process').SpawnSyncReturns<string>} */
const npm = (args, cwd) => spawnSync('npm', args, { cwd, encoding: 'utf8', shell: process.platform === 'win32' });

/** The integrity hashes still decide what is accepted. @type {(config: Record<string, string>) => Lock} */
function lockWithAddresses(config) {
  /** @type {Lock} */
  const lock = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  for (const [path, pin] of Object.entries(lock.packages)) {
    if (!pin.integrity) continue;
    const name = pin.name ?? path.replace(/.*node_modules\//, '');
    const registry = config[`${name.split('/')[0]}:registry`] ?? config.registry ?? '';
    pin.resolved ??= `${registry.replace(/\/$/, '')}/${name}/-/${name.split('/').at(-1)}-${pin.version}.tgz`;
  }
  return lock;
}

/** Gives false if it fails, as with a registry that keeps its tarballs elsewhere. @type {(flags: string[]) => boolean} */
export function installDirectly(flags) {
  const config = npm(['config', 'list', '--json'], root);
  if (config.status !== 0) return false;
  try {
    rmSync(DRAFT, { recursive: true, force: true });
    mkdirSync(DRAFT);
    for (const file of ['package.json', '.npmrc', 'scripts/build-tools/package.json'])
      if (existsSync(join(root, file))) cpSync(join(root, file), join(DRAFT, file));
    writeFileSync(join(DRAFT, 'package-lock.json'), JSON.stringify(lockWithAddresses(JSON.parse(config.stdout))));
    if (npm(['ci', '--prefix=.', ...flags, ...FEW_RETRIES], DRAFT).status !== 0) return false;
    rmSync(join(root, 'node_modules'), { recursive: true, force: true });
    renameSync(join(DRAFT, 'node_modules'), join(root, 'node_modules'));
    return true;
  } catch {
    // For example, node_modules is a mounted volume, which can't be replaced.
    return false;
  } finally {
    rmSync(DRAFT, { recursive: true, force: true });
  }
}
