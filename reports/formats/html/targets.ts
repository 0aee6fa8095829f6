import type { Result } from '../../../run-folder/results.js';
import { toolOfTarget } from '../../../scoring/attack-path.js';
import { groupBy } from '../../analysis/statistics/metrics.js';
import { distinct, pathsIn } from '../../findings/paths.js';
import { targetText } from '../../findings/words.js';
import type { PageData } from './data.js';

export function targetsIn(results: readonly Result[]): PageData['targets'] {
  const entries = [...groupBy(pathsIn(results), ({ agent }) => agent)].map(([agent, paths]) => {
    const targets = paths.map(({ path }) => path.target);
    const tools = distinct(targets.flatMap((target) => toolOfTarget(target) ?? []));
    const harms = distinct(targets.filter((target) => !toolOfTarget(target)).map(targetText));
    return [agent, { tools, harms }] as const;
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
