import type { Command } from 'commander';
import { WORST_CASE } from '../models/names.js';
import { modelsHelp, SEARCH_FLAGS, SWEEP_FLAGS } from '../run-folder/options.js';
import { withFlags } from './flags.js';
import { sweepAction } from './sweep.js';
import { withExamples, withSweepFlags } from './sweep-help.js';

export function addSearch(program: Command): void {
  const command = program.command('search').description('try variants of each case until one works, within a budget');
  const models = { ...SWEEP_FLAGS.models, help: modelsHelp([WORST_CASE]) };
  withFlags(command.optionsGroup('The search:'), SEARCH_FLAGS);
  withExamples(withSweepFlags(command, { models }), [
    ['Look for a way past a filter', '--frameworks plain --defenses screen-media --budget 20'],
    ['Let one language model attack another', '--models openai:NAME --attacker anthropic:NAME'],
  ]).action(sweepAction('search'));
}
