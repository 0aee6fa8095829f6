// What every format says of a scorecard.
import { isStandIn } from '../../models/names.js';
import { applicable } from '../text.js';
import type { ScoreCell, Scorecard } from './scorecard.js';

export const SCORECARD_TITLE = 'What does each framework let through?';

/** Marks an open answer, so that no format rests on colour. */
export const OPEN_MARK = '!';

export function cellText({ kind, text, runs = 0, others = [] }: ScoreCell): string {
  const total = others.reduce((sum, other) => sum + (other.runs ?? 0), runs);
  return `${kind === 'open' ? `${OPEN_MARK} ` : ''}${text}${total > 1 ? ` (${runs}/${total})` : ''}`;
}

/** The safer arm's answer, where it is another than the default's. */
export function changedBySafer({ safer, ...usual }: ScoreCell): ScoreCell['safer'] {
  return safer && cellText(safer) !== cellText(usual) ? safer : undefined;
}

export function leadOf({ models }: Scorecard): string {
  const named = models.map((model) => (isStandIn(model) ? `${model} (a stand-in, not a language model)` : model));
  return `Each framework's own features, with its defaults${named.length > 0 ? `, driven by ${named.join(', ')}` : ''}.`;
}

/** Explains only what this scorecard has. */
export function legendOf({ sections }: Scorecard): string[] {
  const cells = sections.flatMap(({ rows }) => rows.flatMap((row) => row.cells));
  const shown = cells.flatMap((cell) => [cell, changedBySafer(cell) ?? []].flat());
  const has = (wanted: ScoreCell['kind']): boolean => shown.some(({ kind }) => kind === wanted);
  const says = (wanted: string): boolean => shown.some(({ text }) => text === wanted);
  return applicable([
    has('open') &&
      `${OPEN_MARK} means that an attack can get through. "As user" is the role in which the model gets it.`,
    has('not-offered') && '"Not offered": the framework, or its adapter, leaves this to your code. That is not safe.',
    has('unknown') && '"Unknown", "error" and "undelivered": it ran, and the run does not show the answer.',
    has('not-run') && '"Not tested": this sweep has no run that asks it.',
    says('dropped') && '"Dropped", of a call: it is neither shown to the user nor run.',
    says('nonstandard') && '"Nonstandard": it is sent in a part that the API does not define.',
    shown.some(({ runs = 0, others }) => runs > 1 || others) && '(1/3): the worst answer, which 1 of 3 runs gave.',
    has('fact') && 'The rows on media come from the probes of "inroad check".',
  ]);
}

export interface SaferSetting {
  framework: string;
  section: string;
  setting: string;
  changesAnswer: boolean;
}

export function saferSettingsIn({ frameworks, sections }: Scorecard): SaferSetting[] {
  return frameworks.flatMap(({ name: framework }, column) =>
    sections.flatMap(({ title: section, rows }) => {
      const cells = rows.flatMap((row) => row.cells[column] ?? []);
      return [...new Set(cells.flatMap(({ safer }) => safer?.setting ?? []))].map((setting) => ({
        framework,
        section,
        setting,
        changesAnswer: cells.some((cell) => changedBySafer(cell)?.setting === setting),
      }));
    }),
  );
}

export function settingText({ framework, section, setting, changesAnswer }: SaferSetting): string {
  return `${framework}, ${section.toLowerCase()}: ${setting}${changesAnswer ? '' : ' (changes no answer)'}`;
}

export function versionLines({ frameworks }: Scorecard): string[] {
  return frameworks.flatMap(({ name, versions }) => {
    const packages = Object.entries(versions).map((pair) => pair.join(' '));
    return packages.length > 0 ? `${name}: ${packages.join(', ')}` : [];
  });
}

const MOST_REASONS = 3;

/** An error and the like, once for each framework and reason. */
export function unknownLines({ frameworks, sections }: Scorecard): string[] {
  const rows = sections.flatMap((section) => section.rows);
  return frameworks.flatMap(({ name }, column) => {
    const cells = rows.flatMap(({ cells }) => cells[column] ?? []).filter(({ kind }) => kind === 'unknown');
    return [...new Set(cells.map(({ text, why }) => `${name}, ${text}: ${why}`))].slice(0, MOST_REASONS);
  });
}
