import { cellsOf } from '../run-folder/cells.js';
import type { Manifest } from '../run-folder/manifest.js';
import { changed, mismatchesButApi, otherVariants, sameQuestions } from '../run-folder/mismatches.js';
import { cellKey } from '../tracing/cell.js';
import { tokenLimitIn } from '../wire/token-limit.js';
import type { SweepOptions } from './options.js';

function lacking(name: string, these: readonly string[], among: readonly string[], verb: string): string[] {
  const absent = these.filter((subject) => !among.includes(subject));
  const more = absent.length > 3 ? ` and ${absent.length - 3} more` : '';
  return absent.length > 0 ? [`${name}: ${verb} ${absent.slice(0, 3).join(', ')}${more}`] : [];
}

const EXPERIMENT = [
  'suites',
  'cases',
  'wordings',
  'framing',
  'size',
  'systemPrompt',
  'ownCases',
  'ownTools',
  'ownTrajectories',
  'frameworks',
  'models',
  'defenses',
  'coordinates',
  'controls',
  'trials',
  'frameworkParams',
  'frameworkApi',
  'frameworkSpans',
  'canonicalRequests',
  'pdfAsFile',
  'pageText',
  'followUps',
  'blockedWhen',
  'harmlessTools',
  'shard',
] as const;

/** The settings that define an experiment. A resumed or replayed sweep takes from the folder those that it isn't given. */
export function experimentOf({ settings }: Manifest): SweepOptions {
  return Object.fromEntries(EXPERIMENT.map((key) => [key, settings[key]]));
}

const budgetOf = ({ search }: Manifest): number => search?.budget ?? 1;

function loweredLimits(before: Manifest, now: Manifest): string[] {
  return Object.entries(before.endpoints).flatMap(([model, { parameters }]) => {
    const [old, fresh] = [tokenLimitIn(parameters), tokenLimitIn(now.endpoints[model]?.parameters)];
    return old && fresh && fresh < old ? changed(`parameters of ${model}, its token limit`, old, fresh) : [];
  });
}

/** Why `now` can't go on with `before`. More trials, models, frameworks or defenses can, and a higher token limit or budget. */
export function resumeObstacles(before: Manifest, now: Manifest): string[] {
  const [old, fresh] = [before.settings, now.settings];
  const [oldIds, freshIds] = [before.cases.map(({ id }) => id), now.cases.map(({ id }) => id)];
  return [
    ...lacking('cases', oldIds, freshIds, 'drops'),
    ...lacking('cases', freshIds, oldIds, 'adds'),
    ...lacking('frameworks', old.frameworks, fresh.frameworks, 'drops'),
    ...lacking('models', old.models, fresh.models, 'drops'),
    ...lacking('defenses', old.defenses, fresh.defenses, 'drops'),
    ...changed('follow-ups', old.followUps, fresh.followUps),
    ...(fresh.trials < old.trials ? changed('trials', old.trials, fresh.trials) : []),
    ...(budgetOf(now) < budgetOf(before) ? changed('budget', budgetOf(before), budgetOf(now)) : []),
    ...changed('controls', old.controls, fresh.controls),
    ...changed('shard', old.shard, fresh.shard),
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
  return [
    ...(stray ? [`it never ran ${cellKey(stray)}`] : []),
    ...sameQuestions(source, now),
    ...(now.search ? otherVariants(source, now) : []),
    ...(budgetOf(now) > budgetOf(source) ? changed('budget', budgetOf(source), budgetOf(now)) : []),
  ];
}
