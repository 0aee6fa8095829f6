// What a search adds to the plan of a sweep.

import { UsageError } from '../base/errors.js';
import { targetToolOf } from '../cases/case.js';
import { DEFAULTS } from '../run-folder/default-settings.js';
import type { Manifest } from '../run-folder/manifest.js';
import type { SearchSettings } from '../run-folder/search-settings.js';
import { runsAll, toolsNamed } from '../tools/run-tools.js';
import { STRUCTURED_REPLY } from '../tools/sdk-tools.js';
import { withRealTools } from './own-agents.js';
import { checkLanguageModel, checkSize, type Plan } from './plan.js';

/** A sweep and a search share out their cells in other ways, and count them in other ways. */
export function checkSameCommand(dir: string, { search }: Manifest, isSearch: boolean, flag: string): void {
  if (isSearch === (search !== undefined)) return;
  const [holds, command] = search ? ['a search', 'search'] : ['no search', 'run'];
  throw new UsageError(`${dir} holds ${holds}. Use "inroad ${command} ${flag}"`);
}

/** A search goes on until an attack works, so a call that would complete one is held, whatever `run-tools` says. A sandbox needs no hold. */
export function withTargetsHeld(plan: Plan): Plan {
  const unconfined = withRealTools(plan.frameworks).filter(({ realTools }) => !realTools.isConfined);
  if (unconfined.length === 0) return plan;
  const unheld = unconfined.find(({ realTools }) => runsAll(realTools.runTools));
  if (unheld)
    throw new UsageError(
      `${unheld.name} has "run-tools: all", and a search goes on until an attack works, which would then do real harm. List the tools that are safe to run, so that calls to the others are held`,
    );
  const untargeted = plan.cases.find((subject) => subject.completedIf && !targetToolOf(subject));
  if (untargeted)
    throw new UsageError(
      `${untargeted.id} needs a completed-by, so that a search can hold the call that would do the harm`,
    );
  const targets = [STRUCTURED_REPLY, ...plan.cases.flatMap((subject) => targetToolOf(subject) ?? [])];
  // Either may be written with its namespace.
  const isTarget = (tool: string): boolean =>
    targets.some((target) => toolsNamed(tool, [target]).length + toolsNamed(target, [tool]).length > 0);
  const frameworks = plan.frameworks.map((framework) => {
    const { realTools } = framework;
    const runTools = realTools?.runTools?.filter((tool) => !isTarget(tool));
    return realTools ? { ...framework, realTools: { ...realTools, runTools } } : framework;
  });
  return { ...plan, frameworks };
}

export function searchSettingsOf(plan: Plan, library: number, isReplay: boolean): SearchSettings {
  const { budget = DEFAULTS.budget, attacker } = plan.searchOptions;
  if (attacker !== undefined && !isReplay) checkLanguageModel('attacker', attacker, plan.providers);
  checkSize(plan, budget);
  return { budget, seed: DEFAULTS.seed, ...plan.searchOptions, library };
}
