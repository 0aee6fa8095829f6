import { isStandIn } from '../../models/names.js';
import type { Comparison, Dimension } from '../analysis/comparisons.js';
import { FEWEST_CLUSTERS } from '../analysis/statistics/intervals.js';
import { groupBy } from '../analysis/statistics/metrics.js';
import { plural } from '../text.js';
import { notRuledOutText, unknownPairsText, wholePoints } from '../wording.js';

const MOST_SHOWN = 3;
const TITLES: Record<Dimension, string> = { model: 'Models', framework: 'Frameworks', defense: 'Defenses' };

function digest(title: string, group: readonly Comparison[]): string[] {
  const clear = group
    .filter((comparison) => comparison.clear)
    .sort((a, b) => Math.abs(b.difference ?? 0) - Math.abs(a.difference ?? 0));
  const lines = clear.slice(0, MOST_SHOWN).map((comparison) => {
    const { metric, words, model, confounded, bounds } = comparison;
    const unknowns = bounds ? `; ${unknownPairsText(comparison)}` : '';
    return `${title}: ${metric} is ${words}${model ? `, for ${model}` : ''}${confounded ? ' (confounded)' : ''}${unknowns}.`;
  });
  if (clear.length > MOST_SHOWN)
    return [...lines, `${title}: the HTML report has ${plural(clear.length - MOST_SHOWN, 'more clear difference')}.`];
  if (clear.length > 0) return lines;
  const able = group.filter(({ clusters }) => clusters >= FEWEST_CLUSTERS);
  if (able.length === 0) return [`${title}: too few shared cases to tell a difference.`];
  const but = able.length < group.length ? ' among those with enough shared cases' : '';
  const unsure = able.filter(({ unknown }) => unknown > 0).length;
  const unknowns = unsure > 0 ? `, and ${unsure} of ${plural(able.length, 'comparison')} left out unknown pairs` : '';
  const widest = able.reduce((most, { within }) => Math.max(most, within ?? 1), 0);
  return able.every(({ same }) => same)
    ? [`${title}: the same within ${wholePoints(widest)}${but}.`]
    : [`${title}: no clear difference${but}; ${notRuledOutText(widest)}${unknowns}.`];
}

/** The clear differences, or why there are none. Stand-ins differ by design, which is no finding. */
export function comparisonDigest(comparisons: readonly Comparison[], { details = true } = {}): string[] {
  const telling = comparisons.filter(({ dimension, a, b }) => dimension !== 'model' || !(isStandIn(a) || isStandIn(b)));
  // A stand-in gives the same counts every time, and those of each defense stand in a table.
  const isWorthALine = ({ dimension, model, clusters }: Comparison): boolean =>
    details || !isStandIn(model ?? '') || (dimension === 'framework' && clusters >= FEWEST_CLUSTERS);
  return [...groupBy(telling, ({ dimension }) => TITLES[dimension])].flatMap(([title, group]) =>
    group.some(isWorthALine) ? digest(title, group) : [],
  );
}
