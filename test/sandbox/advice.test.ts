import { expect, test } from 'vitest';
import { plainObstacle, remedy } from '#built/sandbox/obstacle.js';

const LINUX = { platform: 'linux', arch: 'x64', kernel: '6.8.0-51-generic', missingPackages: [], inContainer: false };
const machine = (differences, settings = {}) => ({ ...LINUX, setting: (name) => settings[name], ...differences });

test.each([
  [{ platform: 'darwin' }, 'Linux virtual machine'],
  [{ platform: 'win32' }, 'WSL 2'],
  [{ arch: 'riscv64' }, 'x64 or arm64'],
  [{ missingPackages: ['bubblewrap', 'iproute2'] }, 'apt-get install bubblewrap iproute2'],
])('%o is told what to do before anything is tried', (differences, advice) => {
  expect(plainObstacle(machine(differences))).toContain(advice);
});

test.each([
  [{ kernel: '6.1.0-28-amd64' }, {}, 'Linux 6.6'],
  [{}, { 'kernel.apparmor_restrict_unprivileged_userns': '1' }, 'apparmor_restrict_unprivileged_userns=0'],
  [{}, { 'user.max_user_namespaces': '0' }, 'sysctl -w user.max_user_namespaces='],
  [{ inContainer: true }, {}, '--security-opt seccomp=unconfined'],
])('a failed try on %o with %o names the likely remedy', (differences, settings, advice) => {
  expect(plainObstacle(machine(differences, settings))).toBeUndefined();
  expect(remedy(machine(differences, settings))).toContain(advice);
});
