import type { Command } from 'commander';
import { WORST_CASE } from '../models/names.js';
import { DEFAULTS } from '../run-folder/default-settings.js';
import { number } from './flags.js';
import { sweepAction } from './sweep.js';
import { withSweepFlags } from './sweep-flags.js';

export function addSearch(program: Command): void {
  const command = program
    .command('search')
    .description('try variants of each case until one works, within a budget')
    .option('--budget <n>', `the most tries of one case, itself included (default: ${DEFAULTS.budget})`, number)
    .option('--seed <n>', `the same number gives the same search (default: ${DEFAULTS.seed})`, number)
    .option('--attacker <model>', 'a model, as PROVIDER:NAME, that writes every other try');
  withSweepFlags(command, [WORST_CASE]).action(sweepAction('search'));
}
