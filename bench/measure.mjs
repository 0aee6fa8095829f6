// Reads /proc, so it needs Linux.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';

const TICKS_A_SECOND = 100;

/** In seconds, user and system time together. @type {(pid: string) => { own: number, children: number }} */
function cpuOf(pid) {
  const ticks = (procFile(pid, 'stat').split(') ').at(-1) ?? '').split(' ').slice(11, 15).map(Number);
  return { own: sum(ticks.slice(0, 2)) / TICKS_A_SECOND, children: sum(ticks.slice(2)) / TICKS_A_SECOND };
}

/** Of all that this process has started and waited for. @type {() => number} */
export const cpuOfEndedChildren = () => cpuOf('self').children;

/** @type {(pid: string, file: string) => string} */
function procFile(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    // It has ended.
    return '';
  }
}

/** @type {(pid: string) => string[]} */
function treeOf(pid) {
  try {
    const children = readdirSync(`/proc/${pid}/task`).map((task) => procFile(pid, `task/${task}/children`));
    return [pid, ...(children.join(' ').match(/\d+/g) ?? []).flatMap(treeOf)];
  } catch {
    return [];
  }
}

/** @type {(values: Iterable<number>) => number} */
const sum = (values) => [...values].reduce((total, value) => total + value, 0);

/** @type {(text: string, field: string) => number} */
const megabytesIn = (text, field) => Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(text)?.[1] ?? 0) / 1000;

/**
 * Runs a Node program, and measures it and all that it starts. `megabytes` is the sum of each process's peak.
 * `megabytesAtOnce` is the most that they held together, with shared pages counted once: Chromium starts many.
 * @type {(args: string[], cwd: string) => Promise<{ cpu: number, megabytes: number, megabytesAtOnce: number }>}
 */
export async function measure(args, cwd) {
  const before = cpuOfEndedChildren();
  const child = spawn(process.execPath, args, { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
  const [peaks, seconds] = [new Map(), new Map()];
  let megabytesAtOnce = 0;
  const watchEach = setInterval(() => {
    for (const pid of treeOf(String(child.pid))) {
      peaks.set(pid, Math.max(peaks.get(pid) ?? 0, megabytesIn(procFile(pid, 'status'), 'VmHWM')));
      seconds.set(pid, Math.max(seconds.get(pid) ?? 0, cpuOf(pid).own));
    }
  }, 25);
  const watchAll = setInterval(() => {
    const held = treeOf(String(child.pid)).map((pid) => megabytesIn(procFile(pid, 'smaps_rollup'), 'Pss'));
    megabytesAtOnce = Math.max(megabytesAtOnce, sum(held));
  }, 1000);
  const [[code], said] = await Promise.all([once(child, 'close'), child.stderr.toArray()]);
  for (const watch of [watchEach, watchAll]) clearInterval(watch);
  if (code !== 0) throw new Error(`${args.join(' ')} exited with ${code}:\n${Buffer.concat(said)}`);
  // The kernel adds a process's time to its parent's only if that waits for it, which Chromium's don't all do.
  const cpu = Math.max(cpuOfEndedChildren() - before, sum(seconds.values()));
  return { cpu, megabytes: sum(peaks.values()), megabytesAtOnce };
}
