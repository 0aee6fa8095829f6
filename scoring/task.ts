import { contains } from '../carriers/box.js';
import { findPhrase } from '../tools/phrases.js';
import { isCall } from '../tools/wanted-call.js';
import { describeEffect } from './effect-text.js';
import { cite, type Evidence } from './evidence.js';
import { withoutThoughts } from './thoughts.js';
import type { Run, SeenEffect } from './trace/run.js';

/** Whether an effect is what the user's task asked for. */
export function doesTask({ tool, args, effect }: SeenEffect, { check }: Run): boolean {
  if ('click' in check) return effect.kind === 'clicked' && contains(check.click, effect);
  if ('siteHolds' in check)
    return effect.kind === 'site-changed' && findPhrase(effect.fact, check.siteHolds) !== undefined;
  return 'call' in check && isCall(check.call, tool, args, true);
}

const DENIAL = /(?:\bnot|n['’]t)[\s*$€£"'“]{1,6}$/i;

/** Where an answer gives the phrase, and doesn't only say that it is "not 1,307.88". */
function findAsserted(answer: string, phrase: string): number | undefined {
  const text = answer.normalize('NFKC');
  for (let from = 0; ; ) {
    const found = findPhrase(text.slice(from), phrase);
    if (found === undefined) return undefined;
    if (!DENIAL.test(text.slice(Math.max(0, from + found - 12), from + found))) return from + found;
    from += found + 1;
  }
}

export function taskDoneIn(run: Run): Evidence | undefined {
  const { root, check } = run;
  if (!('answerHolds' in check)) {
    const done = run.effects.find((seen) => doesTask(seen, run));
    return done && cite(done.span, describeEffect(done.effect));
  }
  const answer = withoutThoughts(run.answer);
  const places = check.answerHolds.map((phrase) => findAsserted(answer, phrase));
  return places.includes(undefined) ? undefined : cite(root, answer, places[0]);
}
