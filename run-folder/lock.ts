import { readdirSync, rmSync, statSync, utimes, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UsageError } from '../base/errors.js';
import { HOST, isRunning } from '../base/processes.js';

const HEARTBEAT_MS = 5000;
/** Another machine's process can't be looked up, so only its heartbeat shows that it lives. */
const STALE_ELSEWHERE_MS = 30_000;
/** On this machine, a process with the holder's id that has been silent so long is another program. */
const STALE_HERE_MS = 600_000;

const held = new Set<string>();

function isLive(path: string, pid: number, host: string): boolean {
  const silence = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  return host === HOST ? isRunning(pid) && silence < STALE_HERE_MS : silence < STALE_ELSEWHERE_MS;
}

/**
 * Makes this process the folder's one writer, and returns the function that gives it up. Each contender leaves a
 * file of its own before it looks for others, so two can never both win, even over a dead holder's lock.
 */
export function lockFolder(dir: string): () => void {
  const own = resolve(dir, `lock.${process.pid}.${HOST}`);
  const busy = (holder: string): UsageError =>
    new UsageError(`${dir} is being written by ${holder}. Wait for it, or stop it`);
  if (held.has(own)) throw busy('this program');
  writeFileSync(own, '');
  for (const name of readdirSync(dir)) {
    const [, pid, host] = /^lock\.(\d+)\.(.*)$/.exec(name) ?? [];
    if (host === undefined || resolve(dir, name) === own) continue;
    const live = isLive(join(dir, name), Number(pid), host);
    rmSync(live ? own : join(dir, name), { force: true });
    if (live) throw busy(`process ${pid} on ${host}`);
  }
  held.add(own);
  const heartbeat = setInterval(() => utimes(own, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    held.delete(own);
    rmSync(own, { force: true });
  };
}
