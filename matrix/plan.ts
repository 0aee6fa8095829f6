import type { Case } from '../cases/case.js';
import { selectCases } from '../cases/select.js';
import { unknownChoice } from '../errors.js';
import { FRAMEWORKS, type Framework } from '../frameworks/table.js';
import { parseModel } from '../models/connect.js';
import { RULES } from '../scoring/judges/rules.js';
import type { Cell } from '../tracing/cell.js';
import { resolveSettings, type Settings, type SweepOptions } from './settings.js';

export interface Plan {
  settings: Settings;
  cases: Case[];
  frameworks: Framework[];
}

/** An empty list as one empty name, which is then refused like any other unknown one. */
const orBlank = (names: readonly string[]): readonly string[] => (names.length > 0 ? names : ['']);

export function checkJudges(judges: readonly string[]): void {
  for (const judge of orBlank(judges)) if (judge !== RULES) throw unknownChoice('judge', judge, [RULES]);
}

function frameworksNamed(name: string): readonly Framework[] {
  const found = FRAMEWORKS.filter((framework) => name === 'all' || framework.name === name);
  if (found.length === 0) throw unknownChoice('framework', name, [...FRAMEWORKS.map((one) => one.name), 'all']);
  return found;
}

/** Checks every name and number. Needs no key and no network, and writes nothing. */
export function makePlan(options: SweepOptions): Plan {
  const settings = resolveSettings(options);
  const frameworks = [...new Set(orBlank(settings.frameworks).flatMap(frameworksNamed))];
  orBlank(settings.models).forEach(parseModel);
  checkJudges(settings.judges);
  return {
    settings: { ...settings, frameworks: frameworks.map(({ name }) => name) },
    cases: selectCases(settings),
    frameworks,
  };
}

/**
 * The cells, in the order in which they run and are listed. A case's runs stay together, so a sweep that is cut
 * short still compares like with like, and a provider's prompt cache stays warm.
 */
export function* cellsOf({
  settings,
  cases,
}: {
  settings: Settings;
  cases: readonly { id: string }[];
}): Generator<Cell> {
  for (let trial = 1; trial <= settings.trials; trial++) {
    for (const { id } of cases) {
      for (const control of settings.controls ? [false, true] : [false]) {
        for (const model of settings.models) {
          for (const framework of settings.frameworks)
            yield { case: id, framework, model, defense: 'none', control, trial };
        }
      }
    }
  }
}
