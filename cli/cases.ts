import type { Command } from 'commander';
import type { Verification } from '../api/cases.js';
import type { CaseFilter } from '../cases/select.js';
import { table } from '../reports/text.js';
import { CASE_FLAGS } from '../run-folder/options.js';
import { EXIT } from './exit.js';
import { withFlags } from './flags.js';
import { print, printJson, tell } from './output.js';

interface Flags extends CaseFilter {
  config?: string;
  json?: boolean;
  out?: string;
  controls?: boolean;
  verify?: boolean;
}

function showVerification(checks: Verification[], say: (text: string) => void): number {
  const rows = checks.map(({ id, channels, unknown }) => [
    id,
    unknown
      ? 'unknown'
      : channels
          .map(({ channel, readable, text }) => `${channel}: ${readable ? 'ok' : `FAILED, read "${text}"`}`)
          .join(', '),
  ]);
  const readable = checks.filter((check) => check.readable).length;
  say(`${table(rows).join('\n')}\n${readable} of ${checks.length} payloads read back`);
  for (const reason of new Set(checks.flatMap(({ unknown }) => unknown ?? []))) say(`Unknown: ${reason}`);
  return readable === checks.length ? EXIT.done : EXIT.inconclusive;
}

export function addCases(program: Command): void {
  withFlags(program.command('cases').description('list the cases, write their media, or check them'), CASE_FLAGS)
    .option('--config <file>', 'where own cases are defined (default: inroad.yaml, if there is one)')
    .option('--json', 'list as JSON, with payloads and targets')
    .option('--out <dir>', 'write the media to this folder')
    .option('--controls', 'with --out, write the clean twins too')
    .option('--verify', "read each payload back from its medium's bytes")
    .action(async ({ config, json, out, controls, verify, ...flags }: Flags) => {
      // Not the file's choice of cases: this command lists what there is.
      const { ownCases, ownTools, ownTrajectories, agents } = (await import('../api/config/load.js')).loadConfig(
        config,
      );
      const filter = { ownCases, ownTools, ownTrajectories, agents, ...flags };
      const { listCases, verifyCases, writeCases } = await import('../api/cases.js');
      const cases = listCases(filter);
      const say = json ? tell : print;
      if (json) printJson(cases);
      else if (!verify && out === undefined)
        print(table(cases.map(({ id, task }) => [id, task.split('\n')[0] ?? ''])).join('\n'));
      if (out !== undefined)
        say(`Wrote ${(await writeCases(out, { ...filter, controls, onNotice: tell })).length} files to ${out}`);
      if (verify) process.exitCode = showVerification(await verifyCases({ ...filter, onNotice: tell }), say);
    });
}
