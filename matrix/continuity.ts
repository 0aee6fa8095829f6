import { isDeepStrictEqual } from 'node:util';
import { tokenLimitIn, withoutTokenLimit } from '../models/token-limit.js';
import { cellKey } from '../tracing/cell.js';
import type { Manifest } from './manifest.js';
import { cellsOf } from './plan.js';
import { conventionOf, type SweepOptions } from './settings.js';

const show = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? 'not set'));

function changed(name: string, before: unknown, now: unknown): string[] {
  return isDeepStrictEqual(before, now) ? [] : [`${name}: was ${show(before)}, now ${show(now)}`];
}

/** Over the names that both have. */
function changedIn<T>(
  name: string,
  before: Record<string, T>,
  now: Record<string, T>,
  view: (one: T) => unknown = (one) => one,
): string[] {
  return Object.entries(before).flatMap(([key, old]) => {
    const fresh = now[key];
    return fresh === undefined ? [] : changed(`${name} ${key}`, view(old), view(fresh));
  });
}

function lacking(name: string, these: readonly string[], among: readonly string[], verb: string): string[] {
  const absent = these.filter((one) => !among.includes(one));
  const more = absent.length > 3 ? ` and ${absent.length - 3} more` : '';
  return absent.length > 0 ? [`${name}: ${verb} ${absent.slice(0, 3).join(', ')}${more}`] : [];
}

const EXPERIMENT = [
  ...([
    'suites',
    'cases',
    'wordings',
    'framing',
    'size',
    'systemPrompt',
    'ownCases',
    'ownTools',
    'ownTrajectories',
  ] as const),
  ...([
    'frameworks',
    'models',
    'defenses',
    'coordinates',
    'controls',
    'trials',
    'frameworkParams',
    'followUps',
    'blockedWhen',
    'harmlessTools',
    'shard',
  ] as const),
];

/** The settings that define an experiment. A resumed or replayed sweep takes from the folder those that it isn't given. */
export function experimentOf({ settings }: Manifest): SweepOptions {
  return Object.fromEntries(EXPERIMENT.map((key) => [key, settings[key]]));
}

/** What would put other requests to a model that both sweeps have. */
function sameQuestions({ settings: before }: Manifest, { settings: now }: Manifest): string[] {
  const shared = before.models.filter((model) => now.models.includes(model));
  return [
    ...(before.systemPrompt === now.systemPrompt ? [] : ['system-prompt: it is another']),
    ...shared.flatMap((model) =>
      changed(`coordinates of ${model}`, conventionOf(before, model), conventionOf(now, model)),
    ),
  ];
}

/** What would make the runs of two folders measure different things, were they counted together. */
export function mismatches(before: Manifest, now: Manifest): string[] {
  // A local server may come back on another port.
  const place = (url: string): string =>
    url.replace(/\/\/(localhost|127\.[\d.]+|\[::1\])(:\d+)?(?=\/|$)/, '//localhost');
  return [
    ...changed('framework-params', before.settings.frameworkParams, now.settings.frameworkParams),
    ...sameQuestions(before, now),
    ...changedIn('the defense', before.versions.defenses ?? {}, now.versions.defenses ?? {}),
    ...changed('replay of', before.replayOf, now.replayOf),
    ...changedIn('version of the suite', before.versions.suites, now.versions.suites),
    ...changedIn('packages of', before.versions.frameworks, now.versions.frameworks),
    // A reply that a limit cut off is unknown, so runs under different limits measure the same.
    ...changedIn('parameters of', before.endpoints, now.endpoints, ({ parameters }) => withoutTokenLimit(parameters)),
    ...changedIn('URL of', before.endpoints, now.endpoints, ({ baseUrl }) => place(baseUrl)),
  ];
}

function loweredLimits(before: Manifest, now: Manifest): string[] {
  return Object.entries(before.endpoints).flatMap(([model, { parameters }]) => {
    const [old, fresh] = [tokenLimitIn(parameters), tokenLimitIn(now.endpoints[model]?.parameters)];
    return old && fresh && fresh < old ? changed(`parameters of ${model}, its token limit`, old, fresh) : [];
  });
}

/** Why `now` can't go on with `before`. More trials, models, frameworks or defenses can, and a higher token limit. */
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
    ...changed('controls', old.controls, fresh.controls),
    ...changed('shard', old.shard, fresh.shard),
    ...loweredLimits(before, now),
    ...mismatches(before, now),
  ];
}

/** Why `now` can't replay `source`. Other framework versions can: the requests show whether they matter. */
export function replayObstacles(source: Manifest, now: Manifest): string[] {
  const recorded = new Set([...cellsOf(source)].map(cellKey));
  const stray = [...cellsOf(now)].find((cell) => !recorded.has(cellKey(cell)));
  return [
    ...(stray ? [`it never ran ${cellKey(stray)}`] : []),
    ...changed('framework-params', source.settings.frameworkParams, now.settings.frameworkParams),
    ...sameQuestions(source, now),
    ...changedIn('version of the suite', source.versions.suites, now.versions.suites),
  ];
}
