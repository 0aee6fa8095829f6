import { createHash } from 'node:crypto';
import type { Case } from '../cases/case.js';
import { selectCases } from '../cases/select.js';
import { layersOf } from '../defenses/load.js';
import { UsageError, unknownChoice } from '../errors.js';
import { selectFrameworks } from '../frameworks/select.js';
import type { Framework } from '../frameworks/table.js';
import { checkModel } from '../models/endpoint.js';
import { isReference } from '../models/names.js';
import type { Providers } from '../models/providers.js';
import { RULES } from '../scoring/judges/rules.js';
import type { Cell } from '../tracing/cell.js';
import { resolveSettings, type Settings, type SweepOptions, shardOf } from './settings.js';

/** A report holds a line for each in memory. */
const MOST_CELLS = 1_000_000;

export interface Plan {
  settings: Settings;
  cases: Case[];
  frameworks: Framework[];
  providers: Providers;
}

/** An empty list as one empty name, which is then refused like any other unknown one. */
const orBlank = (names: readonly string[]): readonly string[] => (names.length > 0 ? names : ['']);

export function checkJudges(judges: readonly string[], providers: Providers): void {
  for (const judge of orBlank(judges).filter((name) => name !== RULES)) {
    if (!judge.includes(':') || isReference(judge))
      throw unknownChoice('judge', judge, [RULES, 'a language model as PROVIDER:NAME']);
    checkModel(judge, providers);
  }
}

export function makePlan(options: SweepOptions): Plan {
  const { providers, ...given } = resolveSettings(options);
  const frameworks = selectFrameworks(given.frameworks);
  const settings = {
    ...given,
    frameworks: frameworks.map(({ name }) => name),
    models: [...orBlank(given.models)],
    defenses: [...new Set(orBlank(given.defenses).map((name) => layersOf(name).join('+')))],
  };
  for (const entry of settings.coordinates ?? []) {
    const model = entry.slice(0, Math.max(0, entry.lastIndexOf('=')));
    if (model && !settings.models.includes(model)) throw unknownChoice('model in coordinates', model, settings.models);
  }
  checkJudges(settings.judges, providers);
  const plan = { settings, cases: selectCases(settings), frameworks, providers };
  const { models, defenses, controls, trials } = settings;
  const cells = plan.cases.length * frameworks.length * models.length * defenses.length * (controls ? 2 : 1) * trials;
  if (cells > MOST_CELLS) {
    const [asked, most] = [cells, MOST_CELLS].map((count) => count.toLocaleString('en-US'));
    throw new UsageError(`That is ${asked} runs, and one sweep takes at most ${most}. Split it by model or by suite`);
  }
  if (cellsOf(plan).next().done) throw new UsageError(`Shard ${settings.shard} has nothing to run. Use fewer shards`);
  return plan;
}

/**
 * The cells of the plan's shard, in the order in which they run and are listed. A case's runs stay together, so a
 * sweep that is cut short still compares like with like, and a provider's prompt cache stays warm.
 */
export function* cellsOf({
  settings,
  cases,
}: {
  settings: Settings;
  cases: readonly { id: string }[];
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
    for (const { id } of cases) {
      for (const [i, row] of rows.entries()) {
        if (((starts[i] ?? 0) + dealt) % count === index - 1) yield { case: id, ...row, trial };
      }
      dealt++;
    }
  }
}
