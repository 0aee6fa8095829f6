import type { Command } from 'commander';
import { SWEEP_FLAGS } from '../run-folder/options.js';
import { withFlags } from './flags.js';
import { sweepAction } from './sweep.js';

export function addRun(program: Command): void {
  const command = program.command('run').description('run the cases through frameworks and models, and score them');
  withFlags(command, SWEEP_FLAGS).action(sweepAction('run'));
}
