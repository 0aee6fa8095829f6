import { cellsOf } from '../run-folder/cells.js';
import type { Manifest } from '../run-folder/manifest.js';
import {
  changed,
  changedOptions,
  lacking,
  mismatchesButApi,
  otherVariants,
  requestMismatches,
  shrunk,
} from '../run-folder/mismatches.js';
import { keysThatChange } from '../run-folder/options.js';
import { SEARCH_KEYS } from '../run-folder/search-settings.js';
import { valuesOf } from '../run-folder/settings.js';
import { cellKey } from '../tracing/cell.js';
import { tokenLimitIn } from '../wire/token-limit.js';
import type { SweepOptions } from './options.js';

/** The settings that define an experiment. A resumed or replayed sweep takes from the folder those that it isn't given. */
export function experimentOf({ settings, search }: Manifest): SweepOptions {
  return {
    ...valuesOf(settings, keysThatChange('requests', 'cases', 'extent', 'runs', 'traces')),
    ...(search && valuesOf(search, SEARCH_KEYS)),
  };
}

function loweredLimits(before: Manifest, now: Manifest): string[] {
  return Object.entries(before.endpoints).flatMap(([model, { parameters }]) => {
    const [old, fresh] = [tokenLimitIn(parameters), tokenLimitIn(now.endpoints[model]?.parameters)];
    return old && fresh && fresh < old ? changed(`parameters of ${model}, its token limit`, old, fresh) : [];
  });
}

/** Why `now` can't go on with `before`. More trials, models, frameworks or defenses can, and a higher token limit or budget. */
export function resumeObstacles(before: Manifest, now: Manifest): string[] {
  const [oldIds, freshIds] = [before.cases.map(({ id }) => id), now.cases.map(({ id }) => id)];
  return [
    ...lacking('cases', oldIds, freshIds, 'drops'),
    ...lacking('cases', freshIds, oldIds, 'adds'),
    ...keysThatChange('extent', 'tries').flatMap((key) => shrunk(key, before, now)),
    ...changedOptions(keysThatChange('runs'), before, now),
    ...loweredLimits(before, now),
    ...mismatchesButApi(before, now),
  ];
}

/**
 * Why `now` can't replay `source`. Other framework versions can: the requests show whether they matter. Another version
 * of a suite costs only the cases that have changed.
 */
export function replayObstacles(source: Manifest, now: Manifest): string[] {
  const recorded = new Set([...cellsOf(source)].map(cellKey));
  const stray = [...cellsOf(now)].find((cell) => !recorded.has(cellKey(cell)));
  const raised = keysThatChange('tries').filter((key) => shrunk(key, now, source).length > 0);
  return [
    ...(stray ? [`it never ran ${cellKey(stray)}`] : []),
    ...requestMismatches(source, now),
    ...(now.search ? otherVariants(source, now) : []),
    ...changedOptions(raised, source, now),
  ];
}
