import { statSync } from 'node:fs';
import { UsageError } from '../../base/errors.js';
import type { Worker } from '../protocol.js';
import { shellWorker } from '../shell.js';
import type { OwnAgent } from './config.js';
import { valuesFor } from './input.js';
import { commandWith, takesFile, takesTask } from './placeholders.js';

/** Linux allows 128 KiB for an argument, and for a variable with its name. */
const LONGEST_ARGUMENT = 131_000;

/** Throws where the agent can't be started. */
export function commandWorker(name: string, command: string, { folder: cwd, env: names = [] }: OwnAgent): Worker {
  // Its shell has no way to keep a value from being read as a command.
  if (process.platform === 'win32') throw new Error(`${name} is a command, which needs a POSIX shell. Use WSL`);
  if (cwd && !statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${name}'s folder ${cwd} isn't there`);
  const unset = names.find((variable) => process.env[variable] === undefined);
  if (unset) throw new Error(`${name} needs ${unset}, in the environment or in .env`);
  const passed = Object.fromEntries(names.map((variable) => [variable, process.env[variable]]));
  const worker = shellWorker(async (task, folder) => {
    const values = await valuesFor(task, takesFile(command), folder);
    const size = Buffer.byteLength(values.task);
    if (takesTask(command) && size > LONGEST_ARGUMENT)
      throw new UsageError(
        `{task} would have ${size} bytes, and a command's argument can hold ${LONGEST_ARGUMENT}. Add {file} to agents.${name}.command, or leave {task} out and read it from standard input`,
      );
    const { line, env } = commandWith(command, values);
    return { line, cwd, env: { ...passed, ...env }, input: takesTask(command) ? '' : `${values.task}\n` };
  });
  return { ...worker, secrets: Object.values(passed).map(String) };
}
