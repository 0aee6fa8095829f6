import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import { codeOf, messageOf, UsageError } from '../errors.js';
import { starterFor } from '../frameworks/starter.js';
import { DEFAULTS } from '../matrix/defaults.js';
import { print } from './output.js';

const CONFIG = `# Settings for "inroad run". The keys are its flags, and a flag wins over its key.

# Also: all, the path of your adapter, or "cmd:" and the command that starts your agent.
frameworks: [${DEFAULTS.frameworks.join(', ')}]

# Reference models are fixed policies that need no key. A real model is PROVIDER:NAME, such as openai:NAME.
# Keys come from the environment or from .env, and never belong in this file.
models: [${DEFAULTS.models.join(', ')}]

# cases: ['*/qr/*']           # globs over the ids that "inroad cases" lists
# controls: true              # also run each case without its payload
# trials: 3
# max-tokens-total: 5000000   # start no further run once so many are spent
`;

function writeNew(file: string, text: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: 'wx' });
  } catch (error) {
    const taken = codeOf(error) === 'EEXIST';
    throw new UsageError(
      taken ? `${file} already exists, and is left as it is` : `Can't write ${file}: ${messageOf(error)}`,
    );
  }
}

export function addInit(program: Command): void {
  program
    .command('init')
    .description('write a commented inroad.yaml, or a working adapter to start from')
    .option('--adapter [file]', 'write an adapter: .ts, .js or .py (default: ./my-adapter.ts)')
    .action(({ adapter }: { adapter?: string | true }) => {
      const file = adapter === true ? './my-adapter.ts' : adapter;
      if (file === undefined) writeNew('inroad.yaml', CONFIG);
      else writeNew(file, starterFor(file));
      print(file === undefined ? 'Wrote inroad.yaml. Next: inroad run' : `Wrote ${file}. Next: inroad check ${file}`);
    });
}
