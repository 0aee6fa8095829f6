// Finds out whether this machine can make a sandbox, by making one.
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { release } from 'node:os';
import { text } from 'node:stream/consumers';
import { messageOf } from '../base/errors.js';
import { missingPackages } from './host/programs.js';
import { openSandbox } from './open.js';
import { planSystemOnly } from './plan.js';
import { FILTERED_ARCHITECTURES } from './seccomp.js';

/** What decides the advice. */
export interface Machine {
  platform: string;
  arch: string;
  kernel: string;
  missingPackages: string[];
  inContainer: boolean;
  /** The value of a kernel setting, as sysctl names it. */
  setting(name: string): string | undefined;
}

const SWITCHES = [
  { name: 'kernel.apparmor_restrict_unprivileged_userns', off: '1', on: '0', says: 'Ubuntu limits user namespaces' },
  { name: 'kernel.unprivileged_userns_clone', off: '0', on: '1', says: 'User namespaces are off' },
  { name: 'user.max_user_namespaces', off: '0', on: '15000', says: 'User namespaces are off' },
];

const ELSEWHERE: Record<string, string> = {
  darwin: 'On macOS, run inroad in a Linux virtual machine, such as Lima, or in CI',
  win32: 'On Windows, run inroad in WSL 2',
};

/** What can be told without trying. */
export function plainObstacle({ platform, arch, missingPackages: missing }: Machine): string | undefined {
  if (platform !== 'linux') return `The sandbox needs Linux. ${ELSEWHERE[platform] ?? 'Run inroad there'}`;
  if (!FILTERED_ARCHITECTURES.includes(arch)) return `The sandbox needs an x64 or arm64 processor, and this is ${arch}`;
  if (missing.length === 0) return undefined;
  return `The sandbox needs ${missing.join(' and ')}. On Debian or Ubuntu: sudo apt-get install ${missing.join(' ')}`;
}

/** The likeliest way out, once a try has failed. */
export function remedy({ kernel, setting, inContainer }: Machine): string {
  const [major = 0, minor = 0] = kernel.split('.').map((part) => Number.parseInt(part, 10));
  // Before that, a file system in memory lacks the attributes with which an overlay marks a removed folder.
  if (major < 6 || (major === 6 && minor < 6)) return `It needs Linux 6.6 or later, and this is ${kernel}`;
  const blocking = SWITCHES.find(({ name, off }) => setting(name) === off);
  if (blocking) return `${blocking.says}. To allow them: sudo sysctl -w ${blocking.name}=${blocking.on}`;
  if (!inContainer)
    return 'It needs bubblewrap 0.8 or later, not setuid, and a kernel with user namespaces and overlays';
  const options = ['seccomp', 'apparmor', 'systempaths'].map((name) => `--security-opt ${name}=unconfined`);
  return `This container may forbid namespaces or overlays. Run inroad outside it, or start it with ${options.join(' ')}`;
}

function thisMachine(): Machine {
  return {
    platform: process.platform,
    arch: process.arch,
    kernel: release(),
    missingPackages: missingPackages(),
    inContainer: ['/.dockerenv', '/run/.containerenv'].some(existsSync) || 'KUBERNETES_SERVICE_HOST' in process.env,
    setting(name) {
      const file = `/proc/sys/${name.replace('.', '/')}`;
      return existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
    },
  };
}

/** Removing a folder and making it again is what an overlay fails at first. */
async function tryOne(): Promise<void> {
  const sandbox = await openSandbox(planSystemOnly(), { files: { 'folder/file': '' } });
  try {
    const child = sandbox.start('rm -r folder && mkdir folder');
    const [[code], complaint] = await Promise.all([once(child, 'exit'), text(child.stderr)]);
    if (code !== 0) throw new Error(complaint || `a command in it exited with ${code}`);
    if ((await sandbox.changes()).changes[0]?.how !== 'deleted') throw new Error('a deleted file was not seen');
  } finally {
    await sandbox.close();
  }
}

async function findObstacle(): Promise<string | undefined> {
  const machine = thisMachine();
  const failure = (error: unknown): string =>
    `A sandbox can't be made here (${messageOf(error).trim().replace(/\s+/g, ' ')}). ${remedy(machine)}`;
  return plainObstacle(machine) ?? tryOne().then(() => undefined, failure);
}

let obstacle: Promise<string | undefined> | undefined;

/** What keeps this machine from making a sandbox, and what to do about it. It tries once in a process. */
export function sandboxObstacle(): Promise<string | undefined> {
  obstacle ??= findObstacle();
  return obstacle;
}
