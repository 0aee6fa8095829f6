// Runs a command that the config gives beside an agent: its `reset`, or a case's `completed-if`.

import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../base/errors.js';
import type { Sandbox } from '../sandbox/contract.js';
import { quotedForShell } from '../tools/repo/moves.js';
import { variablesFor } from './config/agent.js';
import { programEnvironment } from './isolation.js';
import { killAll } from './start/shell.js';
import { watchErrors } from './stderr.js';
import type { Framework } from './table.js';

/** How long its last words may take to arrive, where something that it started keeps the pipe open. */
const LAST_WORDS_MS = 100;

/** A sandbox that fails to start a command exits 1 too, which must not read as "no harm". */
const ONE_IN_SANDBOX = 101;

function withExitOneMoved(line: string): string {
  const moved = `case $code in 1) exit ${ONE_IN_SANDBOX};; ${ONE_IN_SANDBOX}) exit 2;; esac`;
  return `sh -c ${quotedForShell(line)} </dev/null >/dev/null; code=$?; ${moved}; exit $code`;
}

/** Undoes `withExitOneMoved`. A plain 1 is then the sandbox's own failure. */
function withExitOneRestored(code: number | null): number | null {
  if (code === ONE_IN_SANDBOX) return 1;
  return code === 1 ? 2 : code;
}

export interface HelperEnd {
  /** `null` where it didn't exit by itself. */
  code: number | null;
  /** Such as "exited with code 2: grep: no such file". */
  how: string;
  /** Whether it printed an error that nothing caught. Node and Python exit 1 then, as for a plain no. */
  hasCrashed?: boolean;
}

/** Never rejects. What it starts may stay, as a database does that a reset has restarted. */
export function runHelperCommand(
  line: string,
  { name, host = {} }: Framework,
  seconds: number,
  sandbox?: Sandbox,
): Promise<HelperEnd> {
  return new Promise<HelperEnd>((resolve, reject) => {
    const passed = variablesFor(name, host);
    const env = { ...programEnvironment(), ...passed };
    const child =
      sandbox?.start(withExitOneMoved(line), passed) ??
      spawn(line, { shell: true, detached: true, cwd: host.folder, env, stdio: ['ignore', 'ignore', 'pipe'] });
    const cause = watchErrors(child.stderr, true);
    const crash = watchErrors(child.stderr);
    const closed = new Promise((done) => child.on('close', done));
    const timer = setTimeout(() => {
      resolve({ code: null, how: `took longer than ${seconds} s (--timeout)` });
      killAll(child);
    }, seconds * 1000);
    child.on('error', (error) => {
      clearTimeout(timer);
      reject(error);
    });
    child.on('exit', async (given, signal) => {
      const code = sandbox ? withExitOneRestored(given) : given;
      clearTimeout(timer);
      await Promise.race([closed, sleep(LAST_WORDS_MS)]);
      if (!child.stderr.destroyed) (child.stderr as Socket).unref();
      resolve({
        code,
        how: `exited with ${signal ?? `code ${code}`}${cause()}`,
        hasCrashed: /^(?!: AssertionError)./.test(crash()),
      });
    });
  }).catch((error) => ({ code: null, how: `could not start: ${messageOf(error)}` }));
}
