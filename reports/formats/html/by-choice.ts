// The paired figures for each choice that the overview offers. The page works out plain rates itself.
import { DESCRIPTIONS } from '../../../defenses/descriptions.js';
import { layersOf } from '../../../defenses/load.js';
import { isStandIn } from '../../../models/names.js';
import type { Manifest } from '../../../run-folder/manifest.js';
import type { Result } from '../../../run-folder/results.js';
import { comparisonsIn } from '../../analysis/comparisons.js';
import { rated } from '../../analysis/counting.js';
import { defenseEffectsIn } from '../../analysis/defense-effects.js';
import { groupBy, isFixed } from '../../analysis/statistics/metrics.js';
import type { Report } from '../../report.js';
import type { PageData, SuiteFigures } from './data.js';

export function figuresBySuite({ results, summary }: Report): PageData['bySuite'] {
  const { confounded } = summary;
  function figuresOf(runs: readonly Result[], isAll: boolean): SuiteFigures {
    const byDefense = [...groupBy(runs, ({ defense }) => defense)];
    const pooled = isAll && byDefense.length === 1 ? summary.comparisons : undefined;
    return {
      defenses: isAll ? summary.defenses : defenseEffectsIn(runs),
      betweenDefenses: pooled ? [] : comparisonsIn(runs, confounded, ['defense']),
      underDefense: Object.fromEntries(
        byDefense.map(([name, group]) => [name, pooled ?? comparisonsIn(group, confounded, ['model', 'framework'])]),
      ),
    };
  }
  const fixed = rated(results).filter(isFixed);
  const suites = [...groupBy(fixed, ({ suite }) => suite)];
  const each = suites.length > 1 ? suites.map(([suite, runs]) => [suite, figuresOf(runs, false)]) : [];
  return { '': figuresOf(fixed, true), ...Object.fromEntries(each) };
}

export function aboutDefenses(manifests: readonly Manifest[]): PageData['aboutDefenses'] {
  const entries = manifests.flatMap(({ settings, caveats = {} }) =>
    settings.defenses.map((name) => {
      const layers = name === 'none' ? [] : layersOf(name);
      const about = {
        does: layers.map((layer) => DESCRIPTIONS[layer] ?? `${layer} is a defense of your own.`).join(' '),
        isIdealized: caveats[name]?.includes('idealized') === true,
        needsRealModel: caveats[name]?.includes('prompt') === true && settings.models.some(isStandIn),
      };
      return [name, about];
    }),
  );
  return Object.fromEntries(entries);
}
