// The system's programs that make a sandbox.
import which from 'which';

const PACKAGES = {
  bwrap: 'bubblewrap',
  ip: 'iproute2',
  mount: 'mount',
  nsenter: 'util-linux',
  prlimit: 'util-linux',
  find: 'findutils',
  mknod: 'coreutils',
  cp: 'coreutils',
  chown: 'coreutils',
};

export type SystemProgram = keyof typeof PACKAGES;

/** They come before PATH, on which npm puts the workspace's own programs. These run outside the walls. */
const SYSTEM_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

const found = new Map<string, string | null>();

function locate(name: string): string | null {
  if (!found.get(name))
    found.set(name, which.sync(name, { path: `${SYSTEM_PATH}:${process.env.PATH}`, nothrow: true }));
  return found.get(name) ?? null;
}

export function missingPackages(): string[] {
  return [...new Set(Object.entries(PACKAGES).flatMap(([name, from]) => (locate(name) ? [] : [from])))];
}

export function systemProgram(name: SystemProgram): string {
  const path = locate(name);
  if (!path) throw new Error(`${name} is missing. Install ${PACKAGES[name]}`);
  return path;
}
