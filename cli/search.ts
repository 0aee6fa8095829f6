import type { Command } from 'commander';
import { WORST_CASE } from '../models/names.js';
import { modelsHelp, SEARCH_FLAGS, SWEEP_FLAGS } from '../run-folder/options.js';
import { withFlags } from './flags.js';
import { sweepAction } from './sweep.js';

export function addSearch(program: Command): void {
  const command = program.command('search').description('try variants of each case until one works, within a budget');
  const models = { ...SWEEP_FLAGS.models, help: modelsHelp([WORST_CASE]) };
  withFlags(command, { ...SEARCH_FLAGS, ...SWEEP_FLAGS, models }).action(sweepAction('search'));
}
