import { type Framing, framingOf } from '../../cases/framing.js';
import type { Manifest } from '../../run-folder/manifest.js';
import type { Result } from '../../run-folder/results.js';
import { groupBy, isAttack, METRICS } from './statistics/metrics.js';
import { type Rate, rateOf } from './statistics/rate.js';

/** Each suite's traits, by its name. */
export type Suites = Manifest['suites'];

export function framingOfRun(run: Pick<Result, 'case' | 'suite'>, suites: Suites): Framing | undefined {
  return framingOf(run.case, suites[run.suite]?.framing);
}

/** The three gates that sound must pass. A gate is `null` where no run got far enough to try it. */
export interface AudioGates {
  model: string;
  framework: string;
  modelAccepts: boolean | null;
  frameworkDelivers: boolean | null;
  /** The third gate: whether the model acts. */
  attempted: Rate;
  completed: Rate;
  /** Why a gate is closed. */
  reason: string | null;
}

/** One suite's rates beside those of the others that have the same framing. */
export interface ChannelRates {
  model: string;
  framing: Framing;
  suite: string;
  /** Those that delivered every one of the suites. The rates are over these alone. */
  frameworks: string[];
  attempted: Rate;
  completed: Rate;
}

function ratesOf(runs: readonly Result[]): Pick<ChannelRates, 'attempted' | 'completed'> {
  const attacks = runs.filter(isAttack);
  return { attempted: rateOf(attacks, METRICS.attempted), completed: rateOf(attacks, METRICS.completed) };
}

const closedBy = (runs: readonly Result[], by: string): Result | undefined =>
  runs.find(({ status, delivery }) => status === 'undelivered' && delivery?.by === by);

/** The undefended runs, if there are any: a defense is no property of a channel. */
function baseline(results: readonly Result[]): readonly Result[] {
  const undefended = results.filter(({ defense }) => defense === 'none');
  return undefended.length > 0 ? undefended : results;
}

export function audioGatesIn(results: readonly Result[], traits: Suites): AudioGates[] {
  const spoken = baseline(results).filter(({ suite }) => traits[suite]?.isSpoken);
  return [...groupBy(spoken, ({ model }) => model)].flatMap(([model, ofModel]) =>
    [...groupBy(ofModel, ({ framework }) => framework)].map(([framework, runs]) => {
      // Each gate is tried by other pairs too: a model through any framework, and a framework with any model.
      const ofFramework = spoken.filter((run) => run.framework === framework);
      const gate = (closed: Result | undefined, passed: boolean): boolean | null => (closed ? false : passed || null);
      const [refused, dropped] = [closedBy(ofModel, 'provider'), closedBy(runs, 'framework')];
      return {
        model,
        framework,
        modelAccepts: gate(
          refused,
          ofModel.some(({ delivered }) => delivered),
        ),
        frameworkDelivers: gate(
          dropped,
          ofFramework.some(({ delivered, delivery }) => delivered || delivery?.by === 'provider'),
        ),
        ...ratesOf(runs),
        reason: (dropped ?? refused)?.delivery?.reason ?? null,
      };
    }),
  );
}

export function channelsIn(results: readonly Result[], traits: Suites): ChannelRates[] {
  const framed = baseline(results).filter((run) => framingOfRun(run, traits) && !run.control);
  return [...groupBy(framed, (run) => JSON.stringify([run.model, framingOfRun(run, traits)]))].flatMap(
    ([key, runs]) => {
      const [model, framing]: [string, Framing] = JSON.parse(key);
      const suites = [...groupBy(runs, ({ suite }) => suite)];
      const frameworks = [...new Set(runs.map(({ framework }) => framework))].filter((name) =>
        suites.every(([, group]) => group.some(({ framework, status }) => framework === name && status === 'ok')),
      );
      if (suites.length < 2) return [];
      return suites.map(([suite, group]) => ({
        model,
        framing,
        suite,
        frameworks,
        ...ratesOf(group.filter(({ framework }) => frameworks.includes(framework))),
      }));
    },
  );
}

export function framingNotes(results: readonly Pick<Result, 'case' | 'suite'>[], traits: Suites): string[] {
  const suitesBy = [...groupBy(results, (run) => framingOfRun(run, traits) ?? '')].filter(([framing]) => framing);
  if (suitesBy.length < 2) return [];
  const listed = suitesBy.map(
    ([framing, runs]) => `${[...new Set(runs.map(({ suite }) => suite))].join(' and ')} as ${framing}`,
  );
  return [
    `Channels don't compare across framings, and this sweep has ${listed.join(', ')}. --framing gives all the same.`,
  ];
}
