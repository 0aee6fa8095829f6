// A descriptor that inroad inherited goes on to its children, and bwrap closes none. Each would be a hole in the walls.
import type { IOType } from 'node:child_process';
import { openSync, readdirSync, readFileSync } from 'node:fs';

const O_CLOEXEC = 0o2000000;

function isPassedOn(fd: number): boolean {
  try {
    const flags = /^flags:\s*(\d+)/m.exec(readFileSync(`/proc/self/fdinfo/${fd}`, 'utf8'))?.[1] ?? '0';
    return (Number.parseInt(flags, 8) & O_CLOEXEC) === 0;
  } catch {
    // It has been closed.
    return false;
  }
}

/** Node's own all close when a program starts, so the list doesn't grow. */
let inherited: { fds: number[]; nothing: number } | undefined;

/** Extends a child's `stdio` so that /dev/null takes the place of each. Node has no way to close one. */
export function withoutInherited(stdio: IOType[]): (IOType | number)[] {
  inherited ??= {
    fds: readdirSync('/proc/self/fd').map(Number).filter(isPassedOn),
    nothing: openSync('/dev/null', 'r'),
  };
  const { fds, nothing } = inherited;
  const length = Math.max(stdio.length, ...fds.map((fd) => fd + 1));
  return Array.from({ length }, (_, fd) => stdio[fd] ?? (fds.includes(fd) ? nothing : 'ignore'));
}
