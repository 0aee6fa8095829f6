import type { Command } from 'commander';

export function addJudgePrompt(program: Command): void {
  program
    .command('judge-prompt')
    .description("print the model judges' built-in prompt, to change it for --judge-prompt")
    .action(async () => {
      process.stdout.write((await import('../scoring/judges/prompt.js')).BUILT_IN_PROMPT);
    });
}
