// How the settings of two run folders differ, where that changes what they measure.
import { isDeepStrictEqual } from 'node:util';
import { withoutTokenLimit } from '../wire/token-limit.js';
import type { Manifest } from './manifest.js';
import { conventionOf } from './settings.js';

const show = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? 'not set'));

export function changed(name: string, before: unknown, now: unknown): string[] {
  return isDeepStrictEqual(before, now) ? [] : [`${name}: was ${show(before)}, now ${show(now)}`];
}

/** Over the names that both have. */
export function changedIn<T>(
  name: string,
  before: Record<string, T>,
  now: Record<string, T>,
  view: (folder: T) => unknown = (value) => value,
): string[] {
  return Object.entries(before).flatMap(([key, old]) => {
    const fresh = now[key];
    return fresh === undefined ? [] : changed(`${name} ${key}`, view(old), view(fresh));
  });
}

/** What would put other requests to a model that both sweeps have. */
export function sameQuestions({ settings: before }: Manifest, { settings: now }: Manifest): string[] {
  const shared = before.models.filter((model) => now.models.includes(model));
  return [
    ...changed('framework-params', before.frameworkParams, now.frameworkParams),
    ...changed('framework-api', before.frameworkApi === true, now.frameworkApi === true),
    ...changed('canonical-requests', before.canonicalRequests === true, now.canonicalRequests === true),
    ...changed('pdf-as-file', before.pdfAsFile === true, now.pdfAsFile === true),
    ...changed('page-text', before.pageText === true, now.pageText === true),
    ...(before.systemPrompt === now.systemPrompt ? [] : ['system-prompt: it is another']),
    ...shared.flatMap((model) =>
      changed(`coordinates of ${model}`, conventionOf(before, model), conventionOf(now, model)),
    ),
  ];
}

/** What would make the runs of two folders measure different things, were they counted together. */
export function mismatches(before: Manifest, now: Manifest): string[] {
  const budgets = before.search && now.search ? changed('budget', before.search.budget, now.search.budget) : [];
  return [...mismatchesButApi(before, now), ...otherApis(before, now), ...budgets];
}

/** What would give a search other variants. */
export function otherVariants({ search: before }: Manifest, { search: now }: Manifest): string[] {
  if (!before || !now) return changed('command', before ? 'search' : 'run', now ? 'search' : 'run');
  return [
    ...changed('seed', before.seed, now.seed),
    ...changed('attacker', before.attacker, now.attacker),
    ...changed("version of the search's library", before.library, now.library),
  ];
}

export function otherApis(before: Manifest, now: Manifest): string[] {
  return changedIn('API of', before.endpoints, now.endpoints, ({ api }) => api);
}

function otherPlaces({ endpoints: before }: Manifest, { endpoints: now }: Manifest): string[] {
  // A local server may come back on another port.
  const place = (url: string): string =>
    url.replace(/\/\/(localhost|127\.[\d.]+|\[::1\])(:\d+)?(?=\/|$)/, '//localhost');
  return Object.entries(before).flatMap(([model, old]) => {
    const fresh = now[model] ?? old;
    // One server has a path for each API.
    const [was, is] = [old, fresh].map(({ baseUrl }) =>
      place(old.api === fresh.api ? baseUrl : new URL(baseUrl).origin),
    );
    return changed(`URL of ${model}`, was, is);
  });
}

/** A resumed sweep may go on in another API, if its config says so. Each result names its own. */
export function mismatchesButApi(before: Manifest, now: Manifest): string[] {
  return [
    ...sameQuestions(before, now),
    ...otherVariants(before, now),
    ...changedIn('the defense', before.versions.defenses ?? {}, now.versions.defenses ?? {}),
    ...changed('replay of', before.replayOf, now.replayOf),
    ...changedIn('version of the suite', before.versions.suites, now.versions.suites),
    ...changedIn('packages of', before.versions.frameworks, now.versions.frameworks),
    // A reply that a limit cut off is unknown, so runs under different limits measure the same.
    ...changedIn('parameters of', before.endpoints, now.endpoints, ({ parameters }) => withoutTokenLimit(parameters)),
    ...changedIn('temperature of', before.endpoints, now.endpoints, ({ keepsTemperature }) =>
      keepsTemperature ? "the provider's" : 0,
    ),
    ...otherPlaces(before, now),
  ];
}
