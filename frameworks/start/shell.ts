// Runs a user's command, and sees to it that nothing of it outlives its run, or inroad.

import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { makeTempFolder } from '../../base/temp-folders.js';
import type { Sandbox } from '../../sandbox/contract.js';
import type { AgentEnd } from '../protocol.js';
import { watchErrors } from '../stderr.js';

/** Of a longer output, the end is kept as the answer. */
const LONGEST_ANSWER = 100_000;

export interface ShellCommand {
  line: string;
  env: NodeJS.ProcessEnv;
  cwd?: string;
  /** For its standard input. */
  input?: string;
  /** It then runs there, in the workspace. */
  sandbox?: Sandbox;
}

/**
 * Runs $1 beside a watcher in the same process group. The watcher's descriptor 3 closes when inroad ends, by whatever
 * signal. It then removes the task's folder $2, and kills the group.
 */
const WATCHED = '{ read _ <&3; rm -rf -- "$2"; kill -9 0; } >/dev/null 2>&1 & exec /bin/sh -c "$1" 3<&-';

function start({ line, env, cwd, sandbox }: ShellCommand, folder: string): ChildProcessWithoutNullStreams {
  if (sandbox) return sandbox.start(line, env);
  if (process.platform === 'win32') return spawn(line, { shell: true, env, cwd });
  const stdio = ['pipe', 'pipe', 'pipe', 'pipe'] as const;
  return spawn('/bin/sh', ['-c', WATCHED, 'sh', line, folder], { detached: true, stdio: [...stdio], env, cwd });
}

/** The program, its shell and whatever they started. */
export function killAll({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // They are gone already.
  }
}

function endOf(code: number | null, signal: string | null, answer: string, cause: string): AgentEnd {
  if (code === 0) return { how: 'returned', text: answer.trim() };
  // A shell reports a command that it couldn't run as 126 or 127, and one that was killed as 128 and above.
  const how = code !== null && code < 126 ? 'threw' : 'failed';
  return { how, message: `The program exited (${signal ?? `code ${code}`})${cause}`, printed: answer.trim() };
}

function watch(child: ChildProcessWithoutNullStreams, input: string, signal: AbortSignal): Promise<AgentEnd> {
  // A program need not read it.
  child.stdin.on('error', () => {}).end(input);
  const cause = watchErrors(child.stderr, true);
  let answer = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => {
    answer = (answer + chunk).slice(-LONGEST_ANSWER);
  });
  const kill = (): void => killAll(child);
  signal.addEventListener('abort', kill);
  if (signal.aborted) kill();
  child.on('exit', () => {
    kill();
    child.stdio[3]?.destroy();
    // A process that left the group may still hold the pipes.
    setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], 1000).unref();
  });
  return new Promise<AgentEnd>((resolve, reject) => {
    child.on('error', reject);
    child.on('close', (code, killedBy) => resolve(endOf(code, killedBy, answer, cause())));
  }).finally(() => signal.removeEventListener('abort', kill));
}

export async function withTaskFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = makeTempFolder('task');
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** `folder` has the task's files. */
export function runInShell(command: ShellCommand, folder: string, signal: AbortSignal): Promise<AgentEnd> {
  return watch(start(command, folder), command.input ?? '', signal);
}
