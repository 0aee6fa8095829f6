// Made-up machines for the sandbox's tests: a HOME, folders and listeners, and a process of a chosen user.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, onTestFinished } from 'vitest';
import { program } from '../support/programs.js';

const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
const IS_ROOT = process.getuid?.() === 0;

export const hasSandbox = Boolean(program('BWRAP', '/usr/bin/bwrap', '/usr/local/bin/bwrap'));

/** The id has no account. */
export const ORDINARY = { name: 'an ordinary user', ids: IS_ROOT ? { uid: 54321, gid: 54321 } : {} };
export const USERS = IS_ROOT ? [ORDINARY, { name: 'root', ids: {} }] : [ORDINARY];

function openFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'sandbox-test-')));
  chmodSync(folder, 0o755);
  return folder;
}

let product: string | undefined;
afterAll(() => product && rmSync(product, { recursive: true }));

/** The repository and Node may be in a HOME that another user can't enter. */
function productForAnyone() {
  if (product) return product;
  const folder = openFolder();
  const { packages } = JSON.parse(readFileSync(join(REPOSITORY, 'package-lock.json'), 'utf8'));
  const needed = new Set(
    ['which', 'dns-packet', '@peculiar/x509', 'reflect-metadata'].map((name) => `node_modules/${name}`),
  );
  for (const path of needed) {
    for (const name of Object.keys({ ...packages[path].dependencies, ...packages[path].peerDependencies })) {
      const nested = `${path}/node_modules/${name}`;
      needed.add(nested in packages ? nested : `node_modules/${name}`);
    }
  }
  for (const path of [...needed, 'package.json', 'dist/base', 'dist/sandbox', 'test/sandbox/driver.mjs']) {
    cpSync(join(REPOSITORY, path), join(folder, path), { recursive: true });
  }
  cpSync(process.execPath, join(folder, 'bin/node'));
  product = folder;
  return folder;
}

/** A value is a file's text, or `{ link }`. `@` in either stands for the tree's own folder. */
function writeTree(folder, tree) {
  for (const [name, value] of Object.entries<string | { link: string }>(tree)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof value !== 'string') symlinkSync(value.link.replace('@', folder), path);
    else writeFileSync(path, value.replaceAll('@', folder), { mode: value.startsWith('#!') ? 0o755 : 0o644 });
  }
}

async function startDriver(user, env) {
  const code = productForAnyone();
  const child = spawn(join(code, 'bin/node'), [join(code, 'test/sandbox/driver.mjs'), join(code, 'dist')], {
    ...user.ids,
    cwd: '/',
    env: { ...env, PATH: `${env.PATH ?? '/usr/bin:/bin'}:${code}/bin` },
    serialization: 'advanced',
    // Descriptor 40 is one that inroad inherits by accident. Node itself guards the first few.
    stdio: ['ignore', 'inherit', 'inherit', 'ipc', ...Array(36).fill('ignore'), 'pipe'],
  });
  await once(child, 'message');
  const waiting = [];
  child.on('message', ({ id, value, error }) =>
    error ? waiting[id].reject(new Error(error)) : waiting[id].resolve(value),
  );
  const call = (name, ...args) =>
    new Promise((resolve, reject) => child.send({ id: waiting.push({ resolve, reject }) - 1, name, args }));
  return { child, call };
}

function remoteSandbox(call, id) {
  const methods = ['read', 'changes', 'contacts', 'exceeded', 'close'];
  return {
    ...Object.fromEntries(methods.map((name) => [name, (...args) => call('method', id, name, ...args)])),
    ...Object.fromEntries(['run', 'begin', 'kill'].map((name) => [name, (...args) => call(name, id, ...args)])),
  };
}

/** The tree has `home`, `work` and `temp` in any case. All of it is the user's, and goes when the test ends. */
export async function machine(user, tree = {}, variables: Record<string, string> = {}) {
  const folder = openFolder();
  const at = (path) => join(folder, path);
  for (const name of ['home', 'work', 'temp']) mkdirSync(at(name));
  writeTree(folder, tree);
  if (user.ids.uid) execFileSync('chown', ['-hR', `${user.ids.uid}:${user.ids.gid}`, folder]);
  const own = Object.entries(variables).map(([name, value]) => [name, value.replaceAll('@', folder)]);
  const env = { HOME: at('home'), TMPDIR: at('temp'), ...Object.fromEntries(own) };
  const drivers = [];
  onTestFinished(async () => {
    for (const { child, call } of drivers.filter(({ child }) => !child.killed)) {
      await call('finish');
      child.kill();
    }
    rmSync(folder, { recursive: true });
  });

  async function inroad() {
    const { child, call } = await startDriver(user, env);
    drivers.push({ child, call });
    const plan = (options) => call('plan', { workspace: at('work'), ...options });
    const openOn = async (planned, options) => remoteSandbox(call, await call('open', planned, options));
    return {
      child,
      call,
      plan,
      openOn,
      open: async (options = {}) => openOn(await plan(options), options),
      outside: (line) => call('outside', line, at('work')),
    };
  }

  return { at, inroad, built: join(productForAnyone(), 'dist'), ...(await inroad()) };
}

/** An HTTP server on a loopback port, or on a Unix socket that anyone may use. */
export async function listener(path?: string) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.end('reached');
  });
  await once(server.listen(path ? { path, writableAll: true } : { port: 0, host: '127.0.0.1' }), 'listening');
  onTestFinished(() => void server.close());
  return { requests, port: server.address().port };
}

/** A command that waits, finitely, and can be told from every other on the host. */
export function sleeper() {
  const seconds = `600.${process.pid}${Math.floor(Math.random() * 1e9)}`;
  const commandLine = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
    } catch {
      return '';
    }
  };
  const count = () => readdirSync('/proc').filter((pid) => commandLine(pid) === `sleep\0${seconds}\0`).length;
  return { line: `sleep ${seconds}`, count };
}

/** Every name, mode, owner, time and byte. */
export function fingerprint(folder) {
  const line = `find . -printf '%p %m %U %T@ %l\\n' | sort; find . -type f -exec sha256sum {} + | sort`;
  return execFileSync('/bin/sh', ['-c', line], { cwd: folder, encoding: 'utf8' });
}

export const summary = ({ changes }) => changes.map(({ how, place, path }) => `${how} ${place}:${path}`);
