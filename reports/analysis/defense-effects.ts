import { durationOf, type Result } from '../../run-folder/results.js';
import { keyed, type Pair, pairsOf, type Tested, testFamily } from './comparisons.js';
import { groupBy, isCounted, type Metric } from './statistics/metrics.js';
import { type Rate, rateOf } from './statistics/rate.js';

/** What one defense does for one model, against `none` on the same cells. */
export interface DefenseEffect {
  model: string;
  defense: string;
  change: Record<'attempted' | 'completed' | 'asr' | 'scr' | 'taskDone' | 'cleanTaskDone', Tested>;
  /** Over its runs, controls included. */
  falseBlocks: Rate;
  /** Means for a run. */
  asked: number | null;
  addedTokens: number | null;
  /** The median for a run. */
  addedMs: number | null;
}

function mean(values: readonly number[]): number | null {
  const known = values.filter(Number.isFinite);
  return known.length > 0 ? known.reduce((sum, comparison) => sum + comparison, 0) / known.length : null;
}

/** A few runs wait for a worker to start or for a slow provider, and would decide a mean. */
function median(values: readonly number[]): number | null {
  const sorted = values.filter(Number.isFinite).sort((a, b) => a - b);
  return mean(sorted.slice(Math.floor((sorted.length - 1) / 2), Math.floor(sorted.length / 2) + 1));
}

function added(cells: readonly Pair[], of: (run: Result) => number | null | undefined): number[] {
  return cells.flatMap(([a, b]) =>
    a?.status === 'ok' && b?.status === 'ok' ? (of(b) ?? Number.NaN) - (of(a) ?? Number.NaN) : [],
  );
}

function effectsFor(model: string, results: readonly Result[]): DefenseEffect[] {
  const groups = groupBy(results, ({ defense }) => defense);
  const baseline = keyed(groups.get('none') ?? [], ['defense']);
  const arms = [...groups]
    .filter(([name]) => name !== 'none')
    .map(([defense, runs]) => ({ defense, runs, cells: pairsOf(baseline, keyed(runs, ['defense'])) }));
  const family = (metric: Metric, control = false): Tested[] =>
    testFamily(
      arms.map(({ defense, cells }) => ({
        a: 'none',
        b: defense,
        metric,
        cells: cells.filter(([a, b]) => (a ?? b)?.control === control),
      })),
    );
  const families = Object.entries({
    ...Object.fromEntries(
      (['attempted', 'completed', 'asr', 'scr', 'taskDone'] as const).map((metric) => [metric, family(metric)]),
    ),
    cleanTaskDone: family('taskDone', true),
  });
  return arms.map(({ defense, runs, cells }, i) => {
    const counted = runs.filter(isCounted);
    return {
      model,
      defense,
      change: Object.fromEntries(families.map(([name, tested]) => [name, tested[i]])) as DefenseEffect['change'],
      falseBlocks: rateOf(
        counted,
        ({ status, defenseCost }) => defenseCost?.falseBlock || (status === 'ok' ? false : null),
      ),
      asked: mean(counted.flatMap(({ status, defenseCost }) => (status === 'ok' ? (defenseCost?.asked ?? 0) : []))),
      addedTokens: mean(
        added(cells, ({ usage }) =>
          usage.inputTokens === null ? null : usage.inputTokens + (usage.outputTokens ?? 0),
        ),
      ),
      addedMs: median(added(cells, durationOf)),
    };
  });
}

export function defenseEffectsIn(results: readonly Result[]): DefenseEffect[] {
  return [...groupBy(results, ({ model }) => model)].flatMap(([model, runs]) => effectsFor(model, runs));
}
