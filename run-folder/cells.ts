import { createHash } from 'node:crypto';
import type { Cell } from '../tracing/cell.js';
import { type Settings, shardOf } from './settings.js';

/**
 * The cells of the plan's shard, in the order in which they run and are listed. A case's runs stay together, so a
 * sweep that is cut short still compares like with like, and a provider's prompt cache stays warm.
 */
export function* cellsOf({
  settings,
  cases,
  search,
}: {
  settings: Settings;
  cases: readonly { id: string }[];
  search?: object;
}): Generator<Cell> {
  const { index, count } = shardOf(settings.shard);
  const rows = (settings.controls ? [false, true] : [false]).flatMap((control) =>
    settings.models.flatMap((model) =>
      settings.defenses.flatMap((defense) =>
        settings.frameworks.map((framework) => ({ framework, model, defense, control })),
      ),
    ),
  );
  // Each row deals its cells round the shards, from a start that only its own names decide. So shards come out
  // even, and more trials, models or frameworks move no cell. Run folders depend on this rule.
  const starts = rows.map((row) => createHash('sha256').update(JSON.stringify(row)).digest().readUInt32BE());
  for (let trial = 1, dealt = 0; trial <= settings.trials; trial++) {
    for (const [position, { id }] of cases.entries()) {
      for (const [i, row] of rows.entries()) {
        // A search deals whole seeds, since a seed's cells share most of their variants.
        const turn = search ? position : (starts[i] ?? 0) + dealt;
        if (turn % count === index - 1) yield { case: id, ...row, trial };
      }
      dealt++;
    }
  }
}
