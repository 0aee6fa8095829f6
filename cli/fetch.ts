import type { Command } from 'commander';
import { PARTS } from '../base/parts/table.js';
import { table } from '../reports/text.js';
import { print } from './output.js';
import { terminalHooks } from './progress.js';

export function addFetch(program: Command): void {
  const rows = Object.entries(PARTS).map(([name, part]) => [`  ${name}`, `${part.megabytes} MB`, part.neededFor]);
  program
    .command('fetch')
    .description('install the large parts ahead of their first use, for CI or a machine that will be offline')
    .argument('[parts...]', 'their names (default: all)')
    .addHelpText('after', `\nThe parts, and what each is for:\n${table(rows).join('\n')}`)
    .action(async (names: string[]) => {
      const hooks = terminalHooks('Stopping.');
      const places = await (await import('../api/fetch.js')).fetchAhead(names, hooks);
      print(table(places.map(({ name, folder }) => [name, folder])).join('\n'));
    });
}
