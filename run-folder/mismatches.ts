// How the settings of two run folders differ, where that changes what they measure.
import { isDeepStrictEqual } from 'node:util';
import { kebab } from '../base/yaml/shape.js';
import { withoutTokenLimit } from '../wire/token-limit.js';
import type { Manifest } from './manifest.js';
import { keysThatChange, OPTIONS } from './options.js';
import type { SearchSettings } from './search-settings.js';
import { conventionOf, type Settings } from './settings.js';

const show = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? 'not set'));

export function changed(name: string, before: unknown, now: unknown): string[] {
  return isDeepStrictEqual(before, now) ? [] : [`${name}: was ${show(before)}, now ${show(now)}`];
}

/** Over the names that both have. */
export function changedIn<T>(
  name: string,
  before: Record<string, T>,
  now: Record<string, T>,
  view: (entry: T) => unknown = (entry) => entry,
): string[] {
  return Object.entries(before).flatMap(([key, old]) => {
    const fresh = now[key];
    return fresh === undefined ? [] : changed(`${name} ${key}`, view(old), view(fresh));
  });
}

export function lacking(name: string, these: readonly string[], among: readonly string[], verb: string): string[] {
  const absent = these.filter((item) => !among.includes(item));
  const more = absent.length > 3 ? ` and ${absent.length - 3} more` : '';
  return absent.length > 0 ? [`${name}: ${verb} ${absent.slice(0, 3).join(', ')}${more}`] : [];
}

type RecordedKey = keyof Settings | Exclude<keyof SearchSettings, 'library'>;

/** A toggle that a manifest lacks was off. */
function recordedValue({ settings, search }: Manifest, key: RecordedKey): unknown {
  const { help, takes } = OPTIONS[key];
  return { ...settings, ...search }[key] ?? (help && !takes ? false : undefined);
}

export function changedOptions(keys: readonly RecordedKey[], before: Manifest, now: Manifest): string[] {
  return keys.flatMap((key) => changed(kebab(key), recordedValue(before, key), recordedValue(now, key)));
}

/** Where a list has lost items, or a number has gone down. */
export function shrunk(key: RecordedKey, before: Manifest, now: Manifest): string[] {
  const [old, fresh] = [recordedValue(before, key), recordedValue(now, key)];
  if (Array.isArray(old) && Array.isArray(fresh)) return lacking(kebab(key), old, fresh, 'drops');
  return Number(fresh) < Number(old) ? changed(kebab(key), old, fresh) : [];
}

/** What would put other requests to a model that both sweeps have. */
export function requestMismatches(before: Manifest, now: Manifest): string[] {
  const [old, fresh] = [before.settings, now.settings];
  // A prompt is too long to quote, and coordinates matter model by model.
  const plain = keysThatChange('requests').filter((key) => key !== 'systemPrompt' && key !== 'coordinates');
  const shared = old.models.filter((model) => fresh.models.includes(model));
  return [
    ...changedOptions(plain, before, now),
    ...(old.systemPrompt === fresh.systemPrompt ? [] : ['system-prompt: it is another']),
    ...shared.flatMap((model) =>
      changed(`coordinates of ${model}`, conventionOf(old, model), conventionOf(fresh, model)),
    ),
  ];
}

/** What would make the runs of two folders measure different things, were they counted together. */
export function mismatches(before: Manifest, now: Manifest): string[] {
  const budgets = before.search && now.search ? changedOptions(keysThatChange('tries'), before, now) : [];
  return [...mismatchesButApi(before, now), ...otherApis(before, now), ...budgets];
}

/** What would give a search other variants. */
export function otherVariants(before: Manifest, now: Manifest): string[] {
  if (!before.search || !now.search)
    return changed('command', before.search ? 'search' : 'run', now.search ? 'search' : 'run');
  return [
    ...changedOptions(keysThatChange('variants'), before, now),
    ...changed("version of the search's library", before.search.library, now.search.library),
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
    ...requestMismatches(before, now),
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
