// What a sandbox shows of the operating system. Whatever isn't named here is missing: /var, /run, /opt, /sys, and more.
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';

const PARTS = ['bin', 'sbin', 'lib', 'lib32', 'lib64', 'libexec', 'include', 'share'];

/** Not all of /usr, since /usr/src and /usr/local/etc hold projects and settings. */
const PROGRAM_FOLDERS = [
  ...['/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'],
  ...PARTS.flatMap((part) => [`/usr/${part}`, `/usr/local/${part}`]),
];

/** What programs need in order to start. Settings that may hold a login or a proxy, as npmrc may, are left out. */
const IN_ETC =
  /^(?:alternatives|ld\.so\.cache|ld-musl-.*|localtime|os-release|debian_version|protocols|services|mime\.types|fonts|terminfo|crypto-policies|python3[.\d]*|java(?:-\d+-openjdk)?)$/;

export function systemPaths(): string[] {
  const inEtc = readdirSync('/etc').filter((name) => IN_ETC.test(name));
  return [...PROGRAM_FOLDERS, ...inEtc.map((name) => `/etc/${name}`), '/etc/ssl/openssl.cnf'];
}

/** The real paths of HOME, and of the account's home if that is another. */
export function realHomes(): string[] {
  const homes = [homedir()];
  try {
    homes.push(userInfo().homedir);
  } catch {
    // A container's user may have no account.
  }
  // Such a user's HOME is often /, which no sandbox shows as a whole anyway.
  return homes.filter((home) => existsSync(home)).map((home) => realpathSync(home));
}

/** The kernel refuses an overlay of a folder that has another file system mounted in it. */
export function mountPoints(): string[] {
  const lines = readFileSync('/proc/self/mountinfo', 'utf8').trim().split('\n');
  const decode = (_: string, octal: string): string => String.fromCharCode(Number.parseInt(octal, 8));
  return lines.map((line) => (line.split(' ')[4] ?? '').replace(/\\(\d{3})/g, decode));
}
