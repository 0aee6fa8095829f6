// Installs and builds whatever is missing or stale. It runs before any package is there, so it uses Node alone.
//   (no flag)     for working on inroad: every package, and a build that checks the types
//   --light       for using it: no linter, no test tools and no first-use parts, and so no check of the types
//   --build-only  for npm's "prepare", where npm has done the installing
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installDirectly } from './direct-install.mjs';
import { root, sourceFiles } from './sources.mjs';

/** What the product reads at run time, besides its compiled code. A starter is the start of a user's adapter. */
const ASSETS = sourceFiles(root, /^frameworks\/(python\/.*\.(py|txt)|starters\/.*\.(ts|py))$|^models\/.*\.wav$/);

/** @type {(command: string, args: string[], shell?: boolean) => void} */
function runOrExit(command, args, shell = false) {
  // Standard output stays clean for the command that follows.
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], shell });
  if (status === 0) return;
  console.error(`Set-up failed at "${command} ${args.join(' ')}"${error ? `: ${error.message}` : ''}`);
  process.exit(status ?? 2);
}

/** @type {(lockFile: string) => Record<string, { version: string, optional?: boolean, dev?: boolean, devOptional?: boolean }>} */
function packagesIn(lockFile) {
  const path = join(root, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

/** @type {(withDev: boolean) => void} */
function install(withDev) {
  const installed = packagesIn('node_modules/.package-lock.json');
  const current = Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional, dev, devOptional }]) =>
      !path || optional || (!withDev && (dev || devOptional)) || installed[path]?.version === version,
  );
  if (current) return;
  console.error('Installing dependencies...');
  // No dependency needs its install script, and one of them would ask for a C++ compiler.
  const flags = [withDev ? '--include=dev' : '--omit=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  if (installDirectly(flags)) return;
  runOrExit('npm', ['ci', ...flags, '--loglevel=error'], process.platform === 'win32');
}

/** @type {(checksTypes: boolean) => void} */
function build(checksTypes) {
  const hash = createHash('sha256');
  for (const file of [
    ...sourceFiles(root, /\.(tsx?|css)$/),
    ...ASSETS,
    'tsconfig.json',
    'package.json',
    'package-lock.json',
  ]) {
    hash.update(file).update(readFileSync(join(root, file)));
  }
  const digest = hash.digest('hex');
  const stamp = join(root, 'dist/.sources');
  const checked = `${digest} checked`;
  const wanted = checksTypes ? checked : digest;
  if (existsSync(stamp) && [wanted, checked].includes(readFileSync(stamp, 'utf8'))) return;
  console.error('Building...');
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  runOrExit(process.execPath, ['node_modules/typescript/bin/tsc', ...(checksTypes ? [] : ['--noCheck'])]);
  runOrExit(process.execPath, ['scripts/build-page.mjs']);
  runOrExit(process.execPath, ['scripts/pin-parts.mjs']);
  for (const file of ASSETS) cpSync(join(root, file), join(root, 'dist', file.replace(/\.ts$/, '.ts.txt')));
  chmodSync(join(root, 'dist/cli/main.js'), 0o755);
  writeFileSync(stamp, wanted);
}

const [isLight, isBuildOnly] = [process.argv.includes('--light'), process.argv.includes('--build-only')];
if (!isBuildOnly) install(!isLight);
build(!isLight && !isBuildOnly);
