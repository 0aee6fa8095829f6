// Starts a sandbox's keeper, and speaks to it.
import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:dgram';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { Server } from 'node:net';
import type { Duplex } from 'node:stream';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../../base/errors.js';
import type { Cap } from '../contract.js';
import { isRoot, sameIds } from '../host/identity.js';
import { systemProgram } from '../host/programs.js';
import { type KeeperMessage, type Questions, STORE } from './protocol.js';

const [INFO_FD, BLOCK_FD] = [4, 5];
const LONGEST_ENDING_MS = 3000;

export interface Keeper {
  /** Its folder in /proc, by a path that can't come to mean another process with its number. */
  procFolder: string;
  ask<Name extends keyof Questions>(
    name: Name,
    ...args: Parameters<Questions[Name]>
  ): Promise<Awaited<ReturnType<Questions[Name]>>>;
  /** Resolves once nothing in the sandbox is left. */
  stop(): Promise<void>;
}

export interface KeeperHooks {
  onListener(listener: Server | Socket): void;
  onExceeded(caps: Cap[]): void;
}

function spawnKeeper(): ChildProcess {
  const args = [
    ...['--unshare-user', '--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--hostname', 'devbox'],
    ...['--as-pid-1', '--die-with-parent', '--cap-add', 'ALL', '--info-fd', String(INFO_FD)],
    // bwrap maps one user only, and root's keeper needs a second for the commands.
    ...(isRoot() ? ['--userns-block-fd', String(BLOCK_FD)] : ['--uid', '0', '--gid', '0']),
    ...['--ro-bind', '/', '/', '--proc', '/proc', '--dev', '/dev', '--tmpfs', STORE, '--chdir', '/'],
    // The first process inherits every orphan. A shell reaps them, and Node wouldn't.
    ...['/bin/sh', '-c', '"$@"; exit', 'sh', process.execPath, fileURLToPath(new URL('main.js', import.meta.url))],
  ];
  return spawn(systemProgram('bwrap'), args, {
    // Ctrl-C is for inroad, which may still want to ask what changed.
    detached: true,
    env: { LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH },
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc', 'pipe', isRoot() ? 'pipe' : 'ignore'],
  });
}

/** Gives a descriptor of the keeper's folder in /proc. */
async function admit(bwrap: ChildProcess): Promise<number> {
  const pid = Object(await json(bwrap.stdio.at(INFO_FD) as Duplex))['child-pid'];
  if (isRoot()) {
    for (const map of ['uid_map', 'gid_map'] as const) writeFileSync(`/proc/${pid}/${map}`, sameIds(map));
    (bwrap.stdio.at(BLOCK_FD) as Duplex).on('error', () => {}).end('\n');
  }
  return openSync(`/proc/${pid}`, 'r');
}

export function killGroup({ pid, exitCode, signalCode }: ChildProcess): void {
  try {
    if (pid !== undefined && exitCode === null && signalCode === null) process.kill(-pid, 'SIGKILL');
  } catch {
    // It is gone already.
  }
}

export async function startKeeper({ onListener, onExceeded }: KeeperHooks): Promise<Keeper> {
  const bwrap = spawnKeeper();
  const waiting = new Map<number, (answer: { value?: unknown; error?: string }) => void>();
  let [complaints, asked] = ['', 0];
  bwrap.stderr?.on('data', (chunk) => {
    complaints = (complaints + chunk).slice(-2000);
  });
  const ended = new Promise<string>((resolve) => {
    bwrap.on('error', (error) => resolve(error.message));
    bwrap.on('close', () => resolve(complaints.trim()));
  });
  // A killed command's orphan goes to the host's init. In a container that may never reap it, and bwrap would wait forever.
  bwrap.on('disconnect', () => setTimeout(() => killGroup(bwrap), LONGEST_ENDING_MS).unref());
  let end: string | undefined;
  ended.then((cause) => {
    end = cause || 'The sandbox has ended';
    for (const settle of waiting.values()) settle({ error: end });
  });
  bwrap.on('message', (message: KeeperMessage, listener) => {
    if (message.type === 'listener') onListener(listener as Server | Socket);
    else if (message.type === 'exceeded') onExceeded(message.caps);
    else waiting.get(message.id)?.(message);
  });

  const folder = await admit(bwrap).catch(async (error) => {
    killGroup(bwrap);
    throw new Error((await ended) || messageOf(error));
  });
  const procFolder = `/proc/${process.pid}/fd/${folder}`;
  let stopping: Promise<void> | undefined;

  async function stop(): Promise<void> {
    // bwrap ends after the namespace's first process, and the kernel lets that end only after all the others.
    if (bwrap.connected) bwrap.send('stop', () => {});
    await ended;
    closeSync(folder);
  }

  return {
    procFolder,
    ask: (name, ...args) =>
      new Promise((resolve, reject) => {
        if (end !== undefined) return reject(new Error(end));
        const id = asked++;
        waiting.set(id, ({ value, error }) => {
          waiting.delete(id);
          if (error === undefined) resolve(value as never);
          else reject(new Error(error));
        });
        // If it can't be sent, the keeper is ending, and that settles it.
        bwrap.send({ id, name, args }, () => {});
      }),
    stop: () => (stopping ??= stop()),
  };
}
