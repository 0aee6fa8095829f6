import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { lines, parseJson } from '../tracing/json.js';
import { type AgentEnd, CHANNEL_FD, fromWorkerSchema, type ToWorker, type WireTask } from './protocol.js';
import type { Framework } from './table.js';

const START_LIMIT_MS = 120_000;
/** A worker that takes longer to confirm an abort is stuck, and is killed. */
const ABORT_LIMIT_MS = 3000;

export interface WorkerProcess {
  /** Resolves once the adapter is loaded or the process is gone. */
  ready: Promise<void>;
  alive(): boolean;
  /** Never rejects: a dead worker is a `failed` end. */
  run(task: WireTask, signal: AbortSignal): Promise<AgentEnd>;
  stop(): Promise<void>;
}

/** Built from nothing, so that no key, proxy or telemetry setting of the user's can reach a framework. */
function environment(home: string): NodeJS.ProcessEnv {
  return {
    HOME: home,
    USERPROFILE: home,
    SystemRoot: process.env.SystemRoot,
    OPENAI_AGENTS_DISABLE_TRACING: '1',
    LANGSMITH_TRACING: 'false',
  };
}

export function startWorker({ name, module }: Framework): WorkerProcess {
  // An empty folder, so that no .env is within reach.
  const home = mkdtempSync(join(tmpdir(), 'inroad-worker-'));
  const child = spawn(process.execPath, [fileURLToPath(new URL('./worker.js', import.meta.url)), module.href], {
    cwd: home,
    env: environment(home),
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  const channel = child.stdio[CHANNEL_FD] as Duplex;
  const waiting = new Map<number, (end: AgentEnd) => void>();
  let lastId = 0;
  let stderr = '';
  let death: AgentEnd | undefined;

  function die(reason: string): void {
    const cause = stderr.match(/^\w*Error\b.*/gm)?.at(-1);
    death ??= { how: 'failed', message: `The ${name} worker ${reason}${cause ? `: ${cause}` : ''}` };
    child.kill('SIGKILL');
    for (const settle of waiting.values()) settle(death);
  }

  child.stderr?.on('data', (chunk) => {
    stderr = (stderr + chunk).slice(-8000);
  });
  child.on('error', (error) => die(`could not start (${error.message})`));
  // A broken channel means that the process is going, and `close` says why.
  channel.on('error', () => {});
  const gone = new Promise<void>((resolve) => {
    child.on('close', (code, signal) => {
      die(`exited (${signal ?? `code ${code}`})`);
      rmSync(home, { recursive: true, force: true });
      resolve();
    });
  });

  async function listen(onReady: () => void): Promise<void> {
    for await (const line of lines(channel)) {
      const message = fromWorkerSchema.safeParse(parseJson(line)).data;
      if (!message) die('broke the protocol');
      else if (message.type === 'ready') onReady();
      else waiting.get(message.id)?.(message.end);
    }
  }

  const slowStart = setTimeout(() => die('did not start in time'), START_LIMIT_MS);
  const loaded = new Promise<void>((resolve) => listen(resolve).catch(() => {}));
  const send = (message: ToWorker): boolean => channel.write(`${JSON.stringify(message)}\n`);

  return {
    ready: Promise.race([loaded, gone]).then(() => clearTimeout(slowStart)),
    alive: () => !death,
    run(task, signal) {
      if (death || signal.aborted) return Promise.resolve(death ?? { how: 'failed', message: 'Aborted' });
      const id = ++lastId;
      return new Promise((resolve) => {
        let stuck: NodeJS.Timeout | undefined;
        const abort = (): void => {
          send({ type: 'abort', id });
          stuck = setTimeout(() => die('hung and was killed'), ABORT_LIMIT_MS);
        };
        signal.addEventListener('abort', abort);
        waiting.set(id, (end) => {
          waiting.delete(id);
          signal.removeEventListener('abort', abort);
          clearTimeout(stuck);
          resolve(end);
        });
        send({ type: 'run', id, task });
      });
    },
    stop() {
      die('was stopped');
      return gone;
    },
  };
}
