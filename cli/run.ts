import type { Command } from 'commander';
import { DEFAULTS } from '../run-folder/default-settings.js';
import { sweepAction } from './sweep.js';
import { withSweepFlags } from './sweep-flags.js';

export function addRun(program: Command): void {
  const command = program.command('run').description('run the cases through frameworks and models, and score them');
  withSweepFlags(command, DEFAULTS.models).action(sweepAction('run'));
}
