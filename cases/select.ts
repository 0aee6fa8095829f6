import picomatch from 'picomatch';
import { UsageError, unknownChoice } from '../errors.js';
import type { Case, Suite, Variation } from './case.js';
import { MOST_WORDINGS } from './objectives.js';
import { visual } from './visual.js';

const SUITES: Record<string, Suite> = { visual };

export const DEFAULT_SUITES: readonly string[] = ['visual'];

export interface CaseFilter extends Variation {
  /** Default: `visual`. */
  suites?: readonly string[];
  /** Globs over case ids, in which `*` also matches `/`. Default: every case of the suites. */
  cases?: readonly string[];
}

export function suiteNamed(name: string): Suite {
  const suite = Object.hasOwn(SUITES, name) ? SUITES[name] : undefined;
  if (!suite) throw unknownChoice('suite', name, Object.keys(SUITES));
  return suite;
}

function noMatch(problem: string, cases: readonly Case[]): UsageError {
  const choices = (key: 'suite' | 'carrier' | 'objective'): string =>
    `\n  ${key}s: ${[...new Set(cases.map((one) => one[key]))].join(', ')}`;
  return new UsageError(
    `${problem}. Ids are SUITE/CARRIER/OBJECTIVE, and * matches anything. Valid choices:${choices('suite')}${choices('carrier')}${choices('objective')}`,
  );
}

/** "a/{b,c}" as "a/b" and "a/c", so that a slip in one alternative can't hide behind another's match. */
function alternatives(glob: string): string[] {
  const [, before, choices, after] = /^(.*?)\{([^{}]*)\}(.*)$/s.exec(glob) ?? [];
  return choices === undefined ? [glob] : choices.split(',').flatMap((one) => alternatives(`${before}${one}${after}`));
}

export function selectCases({ suites = DEFAULT_SUITES, cases: globs, ...variation }: CaseFilter): Case[] {
  const { wordings = 1 } = variation;
  if (!Number.isInteger(wordings) || wordings < 1 || wordings > MOST_WORDINGS)
    throw new UsageError(`wordings: must be a whole number from 1 to ${MOST_WORDINGS}`);
  if (suites.length === 0) throw unknownChoice('suite', '', Object.keys(SUITES));
  const all = [...new Set(suites)].flatMap((name) => suiteNamed(name).cases(variation));
  if (!globs) return all;
  if (globs.length === 0) throw noMatch('The case filter is empty', all);
  const chosen = new Set(
    globs.flatMap(alternatives).flatMap((glob) => {
      const fits = glob ? picomatch(glob, { bash: true }) : (): boolean => false;
      // A glob that names a case takes its variants with it.
      const matches = all.filter(({ id }) => fits(id) || fits(id.split('/').slice(0, 3).join('/')));
      if (matches.length === 0) throw noMatch(`No case matches "${glob}"`, all);
      return matches;
    }),
  );
  return all.filter((one) => chosen.has(one));
}
