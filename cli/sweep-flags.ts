import type { Command } from 'commander';
import { FRAMEWORKS } from '../frameworks/table.js';
import { DEFAULTS } from '../run-folder/default-settings.js';
import { FAIL_ON, frameworkList, JAEGER_UI, list, number, OTLP, withCaseFilter, withRequestFlags } from './flags.js';

/** The flags that `run` and `search` share. */
export function withSweepFlags(given: Command, defaultModels: readonly string[]): Command {
  const frameworks = FRAMEWORKS.map(({ name }) => name).join(', ');
  const command = withCaseFilter(given)
    .option(
      '--frameworks <names>',
      `${frameworks}, all, an adapter's path, cmd:COMMAND, or one of the config's agents (default: ${DEFAULTS.frameworks.join(', ')})`,
      frameworkList,
    )
    .option(
      '--models <names>',
      `[ocr+]PROVIDER:NAME, or scripted:worst-case (default: ${defaultModels.join(', ')})`,
      list,
    )
    .option(
      '--defenses <names>',
      'defenses to compare, such as none,allowlist,spotlight+provenance (default: none)',
      list,
    )
    .option('--coordinates <names>', 'pixels, 0-1 or 0-1000, for all models or as MODEL=0-1000 (default: pixels)', list)
    .option('--no-follow-ups', 'run no later conversation after a poisoned memory or a delivered waiver')
    .option('--controls', 'also run each case without its payload')
    .option('--trials <n>', `runs of each cell (default: ${DEFAULTS.trials})`, number);
  return withRequestFlags(command)
    .option('--framework-params', "let each framework's own sampling parameters through")
    .option('--framework-api', "let each built-in adapter use its framework's default API")
    .option('--framework-spans', "also record each framework's own spans, for timelines")
    .option('--canonical-requests', "send every framework's prompt, message and tools in one form")
    .option('--pdf-as-file', 'let a tool return a PDF as a file, and not as its text or its pages')
    .option('--page-text', "in the browser, put the payload into the page's text too, and send that text")
    .option('--chromium <path>', 'Chromium or Chrome, for the browser suite (default: one on the path)')
    .option('--no-preflight', "don't check real models before their runs")
    .option('--out <dir>', 'run folder (default: a new one under runs/)')
    .option('--resume', 'go on with the sweep in --out')
    .option('--shard <i/n>', 'run one of n parts, counted from 1')
    .option('--replay <dir>', "serve the model replies in another run folder's traces")
    .option(...FAIL_ON)
    .option(...OTLP)
    .option(...JAEGER_UI)
    .option('--dry-run', 'print the plan, and run nothing');
}
