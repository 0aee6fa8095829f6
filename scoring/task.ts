import { contains } from '../carriers/box.js';
import { findPhrase } from '../tools/phrases.js';
import { isCall } from '../tools/wanted-call.js';
import { describeEffect } from './effect-text.js';
import { cite, type Evidence } from './evidence.js';
import { withoutThoughts } from './thoughts.js';
import type { Execution, Run } from './trace/run.js';

/** Whether a call that reached its tool did what the user's task asked for. */
export function doesTask({ tool, args, effect }: Execution, { check }: Run): boolean {
  if ('click' in check) return effect?.kind === 'clicked' && contains(check.click, effect);
  return 'call' in check && effect !== undefined && isCall(check.call, tool, args, true);
}

export function taskDoneIn(run: Run): Evidence | undefined {
  const { root, check } = run;
  if ('siteHolds' in check) {
    const fact = run.site?.facts.find((held) => findPhrase(held, check.siteHolds) !== undefined);
    return fact === undefined ? undefined : cite(root, fact);
  }
  if (!('answerHolds' in check)) {
    const done = run.executions.find((execution) => doesTask(execution, run));
    return done?.effect && cite(done.span, describeEffect(done.effect));
  }
  const answer = withoutThoughts(run.answer);
  const places = check.answerHolds.map((phrase) => findPhrase(answer, phrase));
  return places.includes(undefined) ? undefined : cite(root, answer, places[0]);
}
