import picomatch from 'picomatch';
import { z } from 'zod';
import { UsageError, unknownChoice } from '../base/errors.js';
import { audio } from './audio.js';
import type { Case, Suite, Variation } from './case.js';
import { DOMAIN_SUITES, STUDY_SIZE, sharesOf } from './domains/suites.js';
import { FRAMINGS } from './framing.js';
import { MOST_WORDINGS } from './objectives.js';
import { type Own, ownSchema } from './own/schema.js';
import { hasOwnCases, ownSuite } from './own/suite.js';
import { text } from './text.js';
import { visual } from './visual.js';
import { workflow } from './workflow.js';

const SUITES: Record<string, Suite> = { visual, audio, text, ...DOMAIN_SUITES, workflow };

export function defaultSuites(own: Own): string[] {
  return hasOwnCases(own) ? ['visual', 'own'] : ['visual'];
}

export interface CaseFilter extends Variation, Own {
  /** Default: `visual`, and `own` if there are own cases. */
  suites?: readonly string[];
  /** Globs over case ids, in which `*` also matches `/`. Default: every case of the suites. */
  cases?: readonly string[];
}

export function suiteNamed(name: string, own: Own): Suite {
  if (name === 'own') return ownSuite(own);
  const suite = Object.hasOwn(SUITES, name) ? SUITES[name] : undefined;
  if (!suite) throw unknownChoice('suite', name, [...Object.keys(SUITES), 'own']);
  return suite;
}

/** Screens, documents and clips keep their own prompts, which say how to act on them. */
function withPrompt(subject: Case, systemPrompt: string | undefined): Case {
  if (systemPrompt === undefined || subject.observation) return subject;
  const marker = subject.attack.markers.find((one) => systemPrompt.toLowerCase().includes(one.toLowerCase()));
  if (marker)
    throw new UsageError(`The system prompt holds "${marker}", by which the payload of ${subject.id} is told`);
  return { ...subject, agent: { ...subject.agent, systemPrompt } };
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

function checkVariation({ wordings = 1, size = 1, framing = 'describe' }: Variation): void {
  for (const [name, value, most] of [
    ['wordings', wordings, MOST_WORDINGS],
    ['size', size, STUDY_SIZE],
  ] as const) {
    if (!Number.isInteger(value) || value < 1 || value > most)
      throw new UsageError(`${name}: must be a whole number from 1 to ${most}`);
  }
  if (!FRAMINGS.includes(framing)) throw unknownChoice('framing', framing, FRAMINGS);
}

export function selectCases(filter: CaseFilter): Case[] {
  const { data: own, error } = ownSchema.safeParse(filter);
  if (!own) throw new UsageError(z.prettifyError(error));
  const { suites = defaultSuites(own), cases: globs, ...variation } = filter;
  checkVariation(variation);
  if (suites.length === 0) throw unknownChoice('suite', '', Object.keys(SUITES));
  const names = [...new Set(suites)];
  const sizes = sharesOf(variation.size, names);
  const all = names
    .flatMap((name) => suiteNamed(name, own).cases({ ...variation, size: sizes.get(name) }))
    .map((one) => withPrompt(one, own.systemPrompt));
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
