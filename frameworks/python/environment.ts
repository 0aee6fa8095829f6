import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cachePath } from '../../base/cache.js';
import { type Fetching, runInstaller } from '../../base/installer.js';
import { makeTempFolder } from '../../base/temp-folders.js';
import { basePython, minorsFor, noPython, pythonIn } from './interpreter.js';

export type Setup = Required<Fetching>;

export function requirementsOf(framework: string): string {
  return fileURLToPath(new URL(`./requirements/${framework}.txt`, import.meta.url));
}

/** Installers need the user's index, proxy and certificate settings, and none of the providers' keys. */
function installerEnvironment(): NodeJS.ProcessEnv {
  const secret = /^(?!PIP_|UV_).*(?:KEY|TOKEN|SECRET|PASSWORD)/i;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !secret.test(name)));
}

/** The commands that fill `folder`. The pins are whole, so nothing is resolved. */
function recipe(framework: string, requirements: string, folder: string): { by: string; steps: string[][] } {
  const { oldest, newest } = minorsFor(readFileSync(requirements, 'utf8'));
  const [base, python, pins] = [basePython({ oldest, newest }), pythonIn(folder), ['--no-deps', '-r', requirements]];
  // uv can fetch a Python of its own.
  const wanted = base ?? (process.env.INROAD_PYTHON ? undefined : `>=3.${oldest},<3.${newest + 1}`);
  if (wanted && spawnSync('uv', ['--version']).status === 0) {
    const make = ['uv', 'venv', '--no-project', '--allow-existing', '--python', wanted, folder];
    return { by: 'uv', steps: [make, ['uv', 'pip', 'install', '--python', python, ...pins]] };
  }
  const versions = `3.${oldest} to 3.${newest}`;
  if (!base) throw new Error(`${noPython(framework, versions)}. The TypeScript frameworks work without it`);
  const install = [
    python,
    '-m',
    'pip',
    'install',
    '--no-input',
    '--no-compile',
    '--progress-bar=off',
    '--disable-pip-version-check',
    ...pins,
  ];
  return { by: 'pip', steps: [[base, '-m', 'venv', folder], install] };
}

/** The Python of a built-in framework's own environment, which is installed on first use. */
export async function environmentOf(
  framework: string,
  setup: Setup,
  requirements = requirementsOf(framework),
): Promise<string> {
  const pins = readFileSync(requirements);
  const folder = cachePath('python', `${framework}-${createHash('sha256').update(pins).digest('hex').slice(0, 12)}`);
  const python = pythonIn(folder);
  // Also false where the Python that it was built from is gone.
  if (existsSync(python)) return python;

  // Built aside and then moved, so that neither a kill nor a second process leaves half an environment in use.
  mkdirSync(dirname(folder), { recursive: true });
  const draft = makeTempFolder('draft', dirname(folder));
  try {
    const { by, steps } = recipe(framework, requirements, draft);
    setup.onNotice(`Installing ${framework} with ${by}, once, into ${folder}`);
    for (const step of steps) {
      await runInstaller(step, { cwd: draft, env: installerEnvironment() }, setup).catch(({ message }: Error) => {
        throw new Error(`${framework} could not be installed with ${by}: ${message}`);
      });
    }
    if (!existsSync(python)) {
      rmSync(folder, { recursive: true, force: true });
      renameSync(draft, folder);
    }
    return python;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
