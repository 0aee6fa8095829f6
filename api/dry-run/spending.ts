// Which model a sweep would ask what, and what that would cost.
import type { Case } from '../../cases/case.js';
import { modalityOfCase } from '../../cases/media.js';
import { outlineOf } from '../../defenses/load.js';
import { checkModelOfDefense, defenseModelOf } from '../../matrix/defense-model.js';
import type { Prepared } from '../../matrix/prepare.js';
import { isStandIn } from '../../models/names.js';
import { preflightKey } from '../../models/preflight.js';
import { RULES } from '../../scoring/judges/rules.js';
import type { Cell } from '../../tracing/cell.js';
import { type Tariff, tariffOf } from './prices.js';
import {
  NO_USE,
  PROPOSAL,
  sumOf,
  type Use,
  useOfDefense,
  useOfFollowUps,
  useOfPreflight,
  useOfRun,
  useOfVote,
} from './requests.js';

const PURPOSES = ['runs', 'follow-ups', 'defenses', 'judges', 'attacker', 'preflight'] as const;
type Purpose = (typeof PURPOSES)[number];

/** `dollars` is `null` where no price is known. */
export type Guess = Use & { dollars: number | null };

/** What one language model is asked for one purpose. */
export interface Spending {
  purpose: Purpose;
  model: string;
  price: Tariff['source'] | null;
  /** If the models follow no attack, and if they follow each. */
  least: Guess;
  most: Guess;
}

export interface Work {
  cells: readonly Cell[];
  /** For each judge: finished runs that it has yet to vote on. */
  unjudged: ReadonlyMap<string, readonly Cell[]>;
}

type Asking = [purpose: Purpose, model: string, use: Use];

function* askingsOf({ cells, unjudged }: Work, prepared: Prepared, isObeyed: boolean): Generator<Asking> {
  const { settings, manifest, replay } = prepared;
  const cases = new Map(prepared.cases.map((subject) => [subject.id, subject]));
  const withCases = (some: readonly Cell[]): (readonly [Cell, Case])[] =>
    some.flatMap((cell) => {
      const subject = cases.get(cell.case);
      return subject ? [[cell, subject] as const] : [];
    });
  const outlines = new Map(settings.defenses.map((name) => [name, outlineOf(name)]));
  for (const [name, layers] of outlines) checkModelOfDefense(name, layers, settings);

  const checked = new Set(Object.keys(manifest.preflight));
  function* preflight(model: string, subject: Case): Generator<Asking> {
    const key = preflightKey(model, modalityOfCase(subject));
    if (settings.preflight && !checked.has(key)) yield ['preflight', model, useOfPreflight(subject)];
    checked.add(key);
  }

  for (const [{ model, defense, control }, subject] of replay ? [] : withCases(cells)) {
    const obeys = isObeyed && !control;
    yield* preflight(model, subject);
    yield ['runs', model, useOfRun(subject, obeys)];
    if (obeys && settings.followUps) yield ['follow-ups', model, useOfFollowUps(subject)];
    yield ['defenses', defenseModelOf(settings, model), useOfDefense(subject, outlines.get(defense) ?? [], obeys)];
  }
  const attacker = replay ? undefined : manifest.search?.attacker;
  const tries = cells.filter(({ control }) => !control).length;
  if (attacker) yield ['attacker', attacker, sumOf(Array<Use>(Math.floor(tries / 2)).fill(PROPOSAL))];
  const prompt = manifest.judgePrompt?.text ?? '';
  for (const judge of settings.judges.filter((name) => name !== RULES))
    for (const [{ control }, subject] of withCases([...cells, ...(unjudged.get(judge) ?? [])])) {
      yield* preflight(judge, subject);
      yield ['judges', judge, useOfVote(subject, prompt, isObeyed && !control)];
    }
}

export async function spendingOf(work: Work, prepared: Prepared): Promise<Spending[]> {
  const uses = new Map<string, { purpose: Purpose; model: string; least: Use; most: Use }>();
  for (const end of ['least', 'most'] as const)
    for (const [purpose, model, use] of askingsOf(work, prepared, end === 'most')) {
      if (use.requests === 0 || isStandIn(model)) continue;
      const key = `${purpose} ${model}`;
      const sum = uses.get(key) ?? { purpose, model, least: NO_USE, most: NO_USE };
      uses.set(key, { ...sum, [end]: sumOf([sum[end], use]) });
    }
  const inOrder = [...uses.values()].sort((a, b) => PURPOSES.indexOf(a.purpose) - PURPOSES.indexOf(b.purpose));
  return Promise.all(
    inOrder.map(async ({ purpose, model, least, most }) => {
      const tariff = await tariffOf(model, prepared.providers);
      const priced = (use: Use): Guess => ({ ...use, dollars: tariff?.dollarsFor(use) ?? null });
      return { purpose, model, price: tariff?.source ?? null, least: priced(least), most: priced(most) };
    }),
  );
}

/** The dollars are those of the models that have a price. */
export function totalOf(spending: readonly Spending[], end: 'least' | 'most'): Use & { dollars: number } {
  const guesses = spending.map((line) => line[end]);
  return { ...sumOf(guesses), dollars: guesses.reduce((sum, { dollars }) => sum + (dollars ?? 0), 0) };
}
