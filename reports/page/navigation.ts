// Where the header's links lead. Each goes back to its view as the reader left it.
import { EVERY_TRY, runsLink } from './filter.js';
import { data } from './store.js';

export const TABS = { overview: 'Overview', runs: 'Runs', label: 'Label' } as const;
export type Tab = keyof typeof TABS;

/** The address of each. */
export type Tabs = Record<Tab, string>;

export const FIRST_TABS: Tabs = {
  overview: '#overview',
  runs: data.search ? runsLink(EVERY_TRY) : '#runs',
  label: '#label',
};

/** Both the overview and the list choose by these. */
const SHARED_CHOICES = ['suite', 'defense', 'model'];

export const queryOf = (hash: string): URLSearchParams =>
  new URLSearchParams(hash.slice(hash.indexOf('?') + 1 || hash.length));

/** A single run's view is under no tab. */
export function tabOf(hash: string): Tab | undefined {
  const name = hash.slice(1).split('?')[0];
  if (name === 'run') return undefined;
  return name === 'runs' || name === 'label' ? name : 'overview';
}

/** `before` is as the tabs were when the reader came to this view. What was chosen since then holds in the other too. */
export function tabsAt(hash: string, before: Tabs): Tabs {
  const tab = tabOf(hash);
  if (!tab) return before;
  const tabs = { ...before, [tab]: hash.startsWith(`#${tab}`) ? hash : `#${tab}` };
  if (tab === 'label') return tabs;
  const other = tab === 'runs' ? 'overview' : 'runs';
  const [now, earlier, carried] = [queryOf(hash), queryOf(before[tab]), queryOf(before[other])];
  for (const key of SHARED_CHOICES) {
    const [value, ...more] = now.getAll(key);
    if (value === undefined || more.length > 0 || value === earlier.get(key)) continue;
    if (value) carried.set(key, value);
    else carried.delete(key);
  }
  return { ...tabs, [other]: `#${other}${carried.size > 0 ? `?${carried}` : ''}` };
}
