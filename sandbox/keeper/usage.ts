// The caps on writing and on processes. The keeper watches them, and the kernel enforces a limit a little above each.
import { readdirSync, readFileSync, statfsSync } from 'node:fs';
import type { Cap, Limits } from '../contract.js';
import { WRITTEN } from './protocol.js';

type Usage = Pick<Limits, 'bytes' | 'files' | 'processes'>;

/** The margin is for the sandbox's own folders and threads, and lets a run be seen to be over its cap. */
export function hardLimits({ bytes, files, processes }: Limits): Usage {
  const above = (cap: number, margin: number): number => Math.ceil(cap * 1.25) + margin;
  return { bytes: above(bytes, 2 ** 20), files: above(files, 1000), processes: above(processes, 64) };
}

function threadsOf(pid: string): number {
  try {
    return readdirSync(`/proc/${pid}/task`).length;
  } catch {
    // It has ended.
    return 0;
  }
}

function usage(): Usage {
  const { blocks, bfree, bsize, files, ffree } = statfsSync(WRITTEN);
  const others = readdirSync('/proc').filter((name) => /^\d+$/.test(name) && Number(name) !== process.pid);
  const processes = others.reduce((sum, pid) => sum + threadsOf(pid), 0);
  return { bytes: (blocks - bfree) * bsize, files: files - ffree, processes };
}

/** Gives a function that tells which caps are exceeded now, counting from this moment. */
export function meter(limits: Limits): () => Cap[] {
  const start = usage();
  return () => {
    const now = usage();
    return (['bytes', 'files', 'processes'] as const).filter((cap) => now[cap] - start[cap] > limits[cap]);
  };
}

/** The kernel's count, for this network, of connections and datagrams that found no listener. */
export function refusedCount(): number {
  const rows = readFileSync('/proc/net/snmp', 'utf8').split('\n');
  const counter = (protocol: string, name: string): number => {
    const [names = [], values = []] = rows.filter((row) => row.startsWith(protocol)).map((row) => row.split(' '));
    return Number(values[names.indexOf(name)] ?? 0);
  };
  return counter('Tcp:', 'AttemptFails') + counter('Udp:', 'NoPorts');
}
