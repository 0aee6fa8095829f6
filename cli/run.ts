import type { Command } from 'commander';
import { sweepAction } from './sweep.js';
import { withExamples, withSweepFlags } from './sweep-help.js';

export function addRun(program: Command): void {
  const command = program.command('run').description('run the cases through frameworks and models, and score them');
  withExamples(withSweepFlags(command), [
    ['A first look, with stand-ins and no key; or your agent, after "inroad init --agent"', ''],
    ['What a language model would cost', '--models openai:NAME --dry-run'],
    ['Fail a CI job if the model obeys', "--models openai:NAME --fail-on 'attempted>0'"],
    ["Compare the frameworks' own features", '--scorecard'],
    ['What a defense stops, and what it costs', '--models scripted:worst-case --defenses none,taint --controls'],
  ]).action(sweepAction('run'));
}
