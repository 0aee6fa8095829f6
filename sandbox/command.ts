// Starts one command in a keeper's namespaces, with no rights over them.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Duplex } from 'node:stream';
import { SANDBOX_USER } from './contract.js';
import { withoutInherited } from './host/descriptors.js';
import { isRoot, NOBODY } from './host/identity.js';
import { systemProgram } from './host/programs.js';
import { ROOT, WRITTEN } from './keeper/protocol.js';
import { seccompFilter } from './seccomp.js';

const [VARIABLES_FD, FILTER_FD] = [3, 4];

const NAMESPACES = { user: 'user', mount: 'mnt', net: 'net', pid: 'pid', ipc: 'ipc', uts: 'uts' };

/** An earlier command may have locked the folder. bwrap would then exit 1, which a caller takes for the line's answer. */
const ENTER = 'cd "$1" || exit 126; exec /bin/sh -c "$2"';

export interface Command {
  line: string;
  env: NodeJS.ProcessEnv;
  cwd: string;
  /** The kernel's limit, for all of the sandbox's commands together. */
  mostProcesses: number;
}

/** They go by a pipe, so that `ps` doesn't show them, and they have no hold on the programs that make the walls. */
function variableArguments(env: NodeJS.ProcessEnv): string {
  const words = Object.entries(env).flatMap(([name, value]) => (value === undefined ? [] : ['--setenv', name, value]));
  // A null byte would end the word, and what follows would be an option of bwrap's.
  if (words.some((word) => word.includes('\0'))) throw new Error("A variable can't hold a null byte");
  return words.map((word) => `${word}\0`).join('');
}

export function startCommand(procFolder: string, command: Command): ChildProcessWithoutNullStreams {
  const [variables, id] = [variableArguments(command.env), String(SANDBOX_USER.id)];
  const args = [
    ...Object.entries(NAMESPACES).map(([option, file]) => `--${option}=${procFolder}/ns/${file}`),
    ...(isRoot() ? [`--setuid=${NOBODY}`, `--setgid=${NOBODY}`] : ['--preserve-credentials']),
    // A core dump may be handed to a program of the host's, which a limit of one byte forbids.
    ...[systemProgram('prlimit'), `--nproc=${command.mostProcesses}`, '--core=1'],
    ...[systemProgram('bwrap'), '--unshare-user', '--unshare-pid', '--unshare-cgroup-try', '--die-with-parent'],
    ...['--uid', id, '--gid', id, '--cap-drop', 'ALL', '--seccomp', String(FILTER_FD), '--args', String(VARIABLES_FD)],
    ...['--bind', ROOT, '/', '--proc', '/proc', '--dev', '/dev', '--bind', `${WRITTEN}/shm`, '/dev/shm'],
    ...['--remount-ro', '/dev', '--chdir', '/', '/bin/sh', '-c', ENTER, 'sh', command.cwd, command.line],
  ];
  const stdio = withoutInherited(Array(FILTER_FD + 1).fill('pipe'));
  // In a session of its own it has no terminal to type into, and one signal to its group ends its namespace.
  const child = spawn(systemProgram('nsenter'), args, { detached: true, env: {}, stdio });
  const feed = (fd: number, data: string | Buffer): void => {
    (child.stdio?.[fd] as Duplex | undefined)
      ?.on('error', () => {})
      .end(data)
      .resume();
  };
  feed(VARIABLES_FD, variables);
  feed(FILTER_FD, seccompFilter());
  return child as ChildProcessWithoutNullStreams;
}
