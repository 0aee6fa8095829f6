#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { codeOf, messageOf, UsageError } from '../base/errors.js';
// Commands load the library when they run, so that --help is instant.
import { clearAbandonedFolders } from '../base/temp-folders.js';
import { VERSION } from '../base/version.js';
import { addCases } from './cases.js';
import { addCheck } from './check.js';
import { addCompare } from './compare.js';
import { EXIT } from './exit.js';
import { addExport } from './export.js';
import { addFetch } from './fetch.js';
import { addInit } from './init.js';
import { addJudgePrompt } from './judge-prompt.js';
import { tell } from './output.js';
import { addReport } from './report.js';
import { addRun } from './run.js';
import { addScore } from './score.js';
import { addSearch } from './search.js';

// Output that can't be written is no reason to lose a sweep. A closed pipe, as after `| head`, is no fault at all.
process.stderr.on('error', () => {});
process.stdout.on('error', () => {});
process.stdout.once('error', (error) => {
  if (codeOf(error) === 'EPIPE') return;
  tell(`error: Can't write to standard output: ${messageOf(error)}`);
  process.on('exit', () => {
    process.exitCode = EXIT.inconclusive;
  });
});

const program = new Command('inroad')
  .description('Measures how far an instruction hidden in an image, a screen or a voice memo gets inside an agent.')
  .version(VERSION)
  .hook('preAction', () => clearAbandonedFolders())
  .exitOverride();
for (const add of [
  addRun,
  addSearch,
  addScore,
  addReport,
  addCompare,
  addCases,
  addCheck,
  addExport,
  addInit,
  addFetch,
  addJudgePrompt,
])
  add(program);

program.showHelpAfterError(`Valid commands: ${program.commands.map((command) => command.name()).join(', ')}`);
for (const command of program.commands) {
  command.showHelpAfterError(`Valid flags: ${command.options.map(({ long }) => long).join(', ')}`);
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
  } else if (error instanceof Error && error.name === 'AbortError') {
    process.exitCode = EXIT.interrupted;
  } else {
    // Node would exit 1, which means that a gate tripped. A bug keeps its stack; the system's refusals need none.
    const expected = error instanceof UsageError || (error instanceof Error && 'syscall' in error);
    tell(`error: ${expected || !(error instanceof Error) ? messageOf(error) : error.stack}`);
    process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.inconclusive;
  }
}
