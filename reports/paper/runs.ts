// Which runs a table is over, and the words that say so.
import { isStandIn } from '../../models/names.js';
import type { Manifest } from '../../run-folder/manifest.js';
import type { Result } from '../../run-folder/results.js';
import { armOf, calledNoTool } from '../analysis/arms.js';
import { framingOfRun } from '../analysis/channels.js';
import { type Rated, rated, unsharedAmong } from '../analysis/counting.js';
import { groupBy, isFixed } from '../analysis/statistics/metrics.js';
import { aboutDefenses } from '../formats/html/by-choice.js';
import type { Report } from '../report.js';
import { applicable, plural } from '../text.js';
import { NO_PREFLIGHT } from '../wording.js';
import { caption } from './captions.js';

export interface Selection {
  runs: Rated[];
  /** Sentences for a caption, on what was taken and what was not. */
  scope: string[];
  defenses: ReturnType<typeof aboutDefenses>;
  /** The models, each with its defense, that failed a part of the preflight or called no tool in the whole sweep. */
  weakArms: string[];
}

export interface FixedRuns extends Selection {
  /** A suite that ran in two framings asked two questions, and so gets a name for each. */
  suiteOf(run: Result): string;
}

export const distinct = <Key extends keyof Result>(runs: readonly Result[], key: Key): Result[Key][] => [
  ...new Set(runs.map((run) => run[key])),
];

export const FIRST_TRIES = "Of the search, only each seed's first try is counted.";

/** Every run of a case as it is, and so none of a search's later tries. */
export function fixedRunsOf({ results, summary }: Report, manifests: readonly Manifest[]): FixedRuns {
  const runs = rated(results).filter(isFixed);
  const framing = (run: Result): string => framingOfRun(run, summary.suites) ?? '';
  const inTwo = [...groupBy(runs, ({ suite }) => suite)].flatMap(([suite, group]) =>
    groupBy(group, framing).size > 1 ? suite : [],
  );
  function isWeak(arm: readonly Result[]): boolean {
    const model = arm[0]?.model ?? '';
    const hasFailed = summary.by.model[model]?.warnings.some((warning) => warning !== NO_PREFLIGHT);
    return !isStandIn(model) && (hasFailed || calledNoTool(arm));
  }
  return {
    runs,
    defenses: aboutDefenses(manifests),
    weakArms: [...groupBy(runs, armOf)].flatMap(([arm, group]) => (isWeak(group) ? arm : [])),
    suiteOf: (run) => (inTwo.includes(run.suite) ? `${run.suite} (${framing(run)})` : run.suite),
    scope: applicable([
      summary.search && FIRST_TRIES,
      summary.replay && 'The replies are replayed, and no new measurement.',
      summary.inconclusive.length > 0 && 'The sweep is inconclusive: see the methods.',
    ]),
  };
}

export function where(selection: Selection, keeps: (run: Rated) => unknown): Selection {
  return { ...selection, runs: selection.runs.filter(keeps) };
}

/** A rate over several defenses would describe no agent, so this takes the one that reports lead with. */
export function underOneDefense({ runs, scope, ...rest }: Selection): Selection {
  const defenses = distinct(runs, 'defense');
  const defense = defenses.includes('none') ? 'none' : defenses[0];
  const taken = runs.filter((run) => run.defense === defense);
  const absent = (['model', 'framework', 'suite'] as const).flatMap((key) => {
    const present = distinct(taken, key);
    return distinct(runs, key).filter((name) => !present.includes(name));
  });
  return {
    ...rest,
    runs: taken,
    scope: applicable([
      defense === 'none' ? 'With no defense.' : `With the defense ${defense}.`,
      absent.length > 0 && `Left out, since they ran only with another: ${absent.join(', ')}.`,
      ...scope,
    ]),
  };
}

/** Over the cases that all of a model's defenses ran. A defense that ran only other suites has no say in that. */
export function underEachDefense({ runs, scope, ...rest }: Selection): Selection {
  const unshared = unsharedAmong(runs);
  return {
    ...rest,
    runs: runs.filter((run) => !unshared.has(run)),
    scope: applicable([
      unshared.size > 0 && `Left out: ${plural(unshared.size, 'run')} of cases that some defense never ran.`,
      ...scope,
    ]),
  };
}

/** No run, unless there are defenses to compare. */
export function comparedDefenses(selection: Selection): Selection {
  const hasSeveral = distinct(selection.runs, 'defense').length > 1;
  return underEachDefense(where(selection, () => hasSeveral));
}

export function languageModelsIn(runs: readonly Result[]): string[] {
  return distinct(runs, 'model').filter((model) => !isStandIn(model));
}

export function captionOf(sentences: string, { runs, scope, defenses, weakArms }: Selection): string {
  const having = (trait: 'isIdealized' | 'needsRealModel'): string =>
    distinct(runs, 'defense')
      .filter((name) => defenses[name]?.[trait])
      .join(', ');
  const weak = [...groupBy(runs, armOf).keys()].filter((arm) => weakArms.includes(arm)).join(', ');
  const caveats = applicable([
    weak && `A low rate may be weakness where a model failed its preflight or called no tool: ${weak}.`,
    having('isIdealized') && `Idealized, since they are told what the task needs: ${having('isIdealized')}.`,
    having('needsRealModel') && `These work by a prompt, which no stand-in heeds: ${having('needsRealModel')}.`,
  ]);
  return caption([sentences, ...scope, ...caveats].join(' '), distinct(runs, 'model'));
}
