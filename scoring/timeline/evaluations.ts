// A verdict as the GenAI conventions write a judgement: one event for each thing that was judged.
import type { Span } from '../../tracing/otlp.js';
import { FACTS } from '../facts.js';
import type { Verdict } from '../verdict.js';

type Event = Span['events'][number];

function evaluation(time: bigint, name: string, result: string | boolean | null, explanation?: string): Event {
  return {
    name: 'gen_ai.evaluation.result',
    time,
    attributes: {
      'gen_ai.evaluation.name': name,
      'gen_ai.evaluation.score.label': String(result ?? 'unknown'),
      // An unknown has no number, so that no mean takes it for a 0.
      ...(typeof result === 'boolean' && { 'gen_ai.evaluation.score.value': Number(result) }),
      ...(explanation && { 'gen_ai.evaluation.explanation': explanation }),
    },
  };
}

export function evaluationsOf(verdict: Verdict, time: bigint): Event[] {
  const { stage, outcome, evidence, unknowns } = verdict;
  const whyUnknown = (fact: string): string | undefined =>
    unknowns.find(({ facts }) => facts.some((unknown) => unknown === fact))?.why;
  return [
    evaluation(time, 'stage', stage),
    evaluation(time, 'outcome', outcome),
    ...FACTS.map((fact) => evaluation(time, fact, verdict[fact], whyUnknown(fact) ?? evidence[fact]?.quote)),
  ];
}
