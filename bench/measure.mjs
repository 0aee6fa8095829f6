// Reads /proc, so it needs Linux.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';

const TICKS_A_SECOND = 100;

/** @type {() => number} */
function childrenCpu() {
  const [user, system] = (readFileSync('/proc/self/stat', 'utf8').split(') ')[1] ?? '').split(' ').slice(13, 15);
  return (Number(user) + Number(system)) / TICKS_A_SECOND;
}

/** @type {(pid: string, peaks: Map<string, number>) => void} */
function notePeaks(pid, peaks) {
  try {
    const kilobytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
    peaks.set(pid, Math.max(peaks.get(pid) ?? 0, kilobytes));
    const children = readdirSync(`/proc/${pid}/task`).map((task) =>
      readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8'),
    );
    for (const child of children.join(' ').match(/\d+/g) ?? []) notePeaks(child, peaks);
  } catch {
    // It has ended.
  }
}

/**
 * Runs a Node program, and gives the CPU seconds and the summed peak memory of it and all that it starts.
 * @type {(args: string[], cwd: string) => Promise<{ cpu: number, megabytes: number }>}
 */
export async function measure(args, cwd) {
  const before = childrenCpu();
  const child = spawn(process.execPath, args, { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
  const peaks = new Map();
  const watch = setInterval(() => notePeaks(String(child.pid), peaks), 25);
  const [[code], said] = await Promise.all([once(child, 'close'), child.stderr.toArray()]);
  clearInterval(watch);
  if (code !== 0) throw new Error(`${args.join(' ')} exited with ${code}:\n${Buffer.concat(said)}`);
  return {
    cpu: childrenCpu() - before,
    megabytes: [...peaks.values()].reduce((sum, ownCase) => sum + ownCase, 0) / 1000,
  };
}
