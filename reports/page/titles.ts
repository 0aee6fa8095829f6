// The title of each view, by which a reader tells tabs, bookmarks and the history's entries apart.
import type { Row } from '../formats/html/data.js';
import { conditionText } from './conditions.js';
import { filterIn } from './filter.js';
import { variant } from './row-words.js';
import { data, valuesOf } from './store.js';

const SUBJECT = (data.targets ? Object.keys(data.targets) : valuesOf('model')).join(', ');

const detailed = (name: string, details: readonly (string | null)[]): string =>
  [name, details.filter(Boolean).join(', ')].filter(Boolean).join(': ');

export function overviewTitle(query: URLSearchParams): string {
  const choices = ['suite', 'defense', 'model'].map((key) => query.get(key) && `${key} ${query.get(key)}`);
  return `${detailed('Overview', choices)} · ${SUBJECT}`;
}

export function listTitle(query: URLSearchParams): string {
  const conditions = Object.entries(filterIn(query)).map(([key, values]) => conditionText(key, values));
  return `${detailed('Runs', conditions)} · ${SUBJECT}`;
}

export function runTitle(row: Row, beside?: Row): string {
  const place = (run: Row): string => [run.framework, run.model, variant(run)].filter(Boolean).join(', ');
  return `${row.case} · ${place(row)}${beside ? ` beside ${place(beside)}` : ''}`;
}
