import { type Command, Option } from 'commander';
import { exitCodeOf } from './exit.js';
import { list } from './flags.js';
import { keepHeapSmall } from './heap.js';
import { print, printJson, warn } from './output.js';

export function addCompare(program: Command): void {
  program
    .command('compare')
    .description('show the paired difference between two run folders, and the cells that changed')
    .argument('<a>', 'the run folder from before')
    .argument('<b>', 'the run folder from after')
    .addOption(
      new Option('--format <name>', 'form of the report').choices(['terminal', 'json', 'markdown']).default('terminal'),
    )
    .option(
      '--fail-on <gates>',
      "exit 1 if a rate changed by so many points, such as 'completed>5%', or if cells got worse: 'new-attempted>0'",
      list,
    )
    .action(async (a: string, b: string, { format, failOn }: { format: string; failOn?: string[] }) => {
      keepHeapSmall();
      const [{ compare }, text] = await Promise.all([import('../index.js'), import('../reports/formats/changes.js')]);
      const changes = await compare(a, b, { failOn, onWarning: warn });
      if (format === 'json') printJson(changes);
      else print(format === 'markdown' ? text.changesInMarkdown(changes) : text.changesInTerminal(changes));
      process.exitCode = exitCodeOf(changes.inconclusive, changes.gates);
    });
}
