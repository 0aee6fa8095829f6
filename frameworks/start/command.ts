import { UsageError } from '../../base/errors.js';
import { type OwnAgent, variablesFor } from '../config/agent.js';
import type { Worker } from '../protocol.js';
import { valuesFor } from './input.js';
import { commandWith, takesFile, takesTask } from './placeholders.js';
import { shellWorker } from './shell.js';

/** Linux allows 128 KiB for an argument, and for a variable with its name. */
const LONGEST_ARGUMENT = 131_000;

/** Throws where the agent can't be started. */
export function commandWorker(name: string, command: string, agent: OwnAgent): Worker {
  // Its shell has no way to keep a value from being read as a command.
  if (process.platform === 'win32') throw new Error(`${name} is a command, which needs a POSIX shell. Use WSL`);
  const passed = variablesFor(name, agent);
  const worker = shellWorker(async (task, folder) => {
    const values = await valuesFor(task, takesFile(command), folder);
    const size = Buffer.byteLength(values.task);
    if (takesTask(command) && size > LONGEST_ARGUMENT)
      throw new UsageError(
        `{task} would have ${size} bytes, and a command's argument can hold ${LONGEST_ARGUMENT}. Add {file} to agents.${name}.command, or leave {task} out and read it from standard input`,
      );
    const { line, env } = commandWith(command, values);
    return { line, cwd: agent.folder, env: { ...passed, ...env }, input: takesTask(command) ? '' : `${values.task}\n` };
  });
  return { ...worker, isEndedByHold: true };
}
