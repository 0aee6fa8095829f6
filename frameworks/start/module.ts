import { existsSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { foldersAbove } from '../project.js';
import { environmentOf, type Setup } from '../python/environment.js';
import { noPython, projectPython } from '../python/interpreter.js';
import type { Framework } from '../table.js';

/** How to start a worker process. */
export interface Launch {
  command: string;
  args: string[];
  env?: NodeJS.ProcessEnv;
}

const inFrameworks = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

function inUsersNode(module: URL): Launch {
  const tsconfig = foldersAbove(dirname(fileURLToPath(module)))
    .map((folder) => join(folder, 'tsconfig.json'))
    .find(existsSync);
  return {
    command: process.execPath,
    // tsx loads TypeScript, and either kind of module in either kind of package.
    args: ['--import', import.meta.resolve('tsx'), inFrameworks('worker.js'), module.href],
    env: { TSX_DISABLE_CACHE: '1', TSX_TSCONFIG_PATH: tsconfig },
  };
}

function inUsersPython(name: string, adapter: string): Launch {
  const command = projectPython(adapter);
  if (!command) throw new Error(noPython(name, '3.10 or newer'));
  const given = (process.env.PYTHONPATH ?? '').split(delimiter).filter(Boolean);
  const folders = [dirname(adapter), process.cwd(), ...given.map((folder) => resolve(folder))];
  // The worker's own HOME would hide what was installed with "pip install --user".
  const userBase = process.env.PYTHONUSERBASE ?? (process.env.HOME && join(process.env.HOME, '.local'));
  return {
    command,
    args: ['-u', inFrameworks('python/worker.py'), adapter, ...folders],
    env: { PYTHONUSERBASE: userBase },
  };
}

/** Installs what the framework needs, if anything. Throws where it can't run on this machine. */
export async function launchOf(framework: Extract<Framework, { module: URL }>, setup: Setup): Promise<Launch> {
  const { kind, name, module, packages: builtIn } = framework;
  if (kind === 'node')
    return builtIn || module.pathname.endsWith('.mjs')
      ? { command: process.execPath, args: [inFrameworks('worker.js'), module.href] }
      : inUsersNode(module);
  if (!builtIn) return inUsersPython(name, fileURLToPath(module));
  return {
    command: await environmentOf(name, setup),
    args: ['-u', inFrameworks('python/worker.py'), fileURLToPath(module)],
  };
}
