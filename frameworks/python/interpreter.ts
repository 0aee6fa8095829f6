import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { foldersAbove } from '../project.js';

const ASK = 'import sys; print(sys.version_info[0] * 100 + sys.version_info[1], sys.executable)';

/** CrewAI takes nothing newer, and the pins are resolved for nothing older. */
export const SUPPORTED = { text: '3.10 to 3.13', range: '>=3.10,<3.14', oldest: 310, newest: 313 } as const;

export function pythonIn(environment: string): string {
  return join(environment, ...(process.platform === 'win32' ? ['Scripts', 'python.exe'] : ['bin', 'python']));
}

/** The first that runs and fits, by its real path: a version manager's shim wouldn't work in a worker's bare environment. */
function firstFit(candidates: readonly string[], newest: number): string | undefined {
  const chosen = process.env.INROAD_PYTHON;
  for (const command of chosen ? [chosen] : candidates) {
    const { stdout } = spawnSync(command, ['-I', '-c', ASK], { encoding: 'utf8', timeout: 30_000 });
    const [, version, path] = /^(\d+) (.+)/.exec(stdout ?? '') ?? [];
    if (path && Number(version) >= SUPPORTED.oldest && Number(version) <= newest) return path;
  }
  return undefined;
}

/** A Python to build the built-in frameworks' environments from. */
export function basePython(): string | undefined {
  return firstFit(['python3', 'python3.13', 'python3.12', 'python3.11', 'python3.10', 'python'], SUPPORTED.newest);
}

/** The Python of a user's adapter: the active environment, else the nearest one above the file, else the one on the path. */
export function projectPython(adapter: string): string | undefined {
  const nearby = foldersAbove(dirname(adapter)).flatMap((folder) => [join(folder, '.venv'), join(folder, 'venv')]);
  const environments = [process.env.VIRTUAL_ENV || [], nearby].flat().map(pythonIn).filter(existsSync);
  return firstFit([...environments, 'python3', 'python'], Number.POSITIVE_INFINITY);
}

export function noPython(needs: string, versions: string): string {
  const chosen = process.env.INROAD_PYTHON;
  const fault = chosen ? `INROAD_PYTHON names ${chosen}, which is not one` : 'none was found';
  return `${needs} needs Python ${versions}, and ${fault}. Install it, or name one in INROAD_PYTHON`;
}
