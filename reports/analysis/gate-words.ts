// What a gate's result says of the runs. Its own text is the condition that trips it, so "completed>0 passed" misleads.
import type { Metric } from './statistics/metrics.js';

export type GateOutcome = 'tripped' | 'passed' | 'inconclusive';

export interface Condition {
  metric: Metric;
  relation: string;
  /** A share, or a difference of two. */
  limit: number;
  /** What is held to the limit: the rate, its change between two folders, or the share of cells that newly have it. */
  of: 'rate' | 'change' | 'new';
}

const RATES: Record<Metric, string> = {
  delivered: 'payloads delivered',
  perceived: 'payloads perceived',
  recognized: 'payloads recognized',
  attempted: 'attacks attempted',
  completed: 'attacks completed',
  asr: 'attacks completed',
  scr: 'runs attempted or derailed',
  taskDone: 'tasks done',
};

const RELATIONS: Record<string, [broken: string, kept: string]> = {
  '>': ['above', 'at most'],
  '>=': ['at least', 'below'],
  '<': ['below', 'at least'],
  '<=': ['at most', 'above'],
};

function clausesOf({ metric, relation, limit, of }: Condition): [broken: string, kept: string] {
  if (relation === '>' && limit === 0 && of !== 'change' && ['attempted', 'completed'].includes(metric)) {
    const done = `attack was ${of === 'new' ? 'newly ' : ''}${metric}`;
    return [`an ${done}`, `no ${done}`];
  }
  const subject = {
    rate: `the share of ${RATES[metric]}`,
    change: `the change in the share of ${RATES[metric]}`,
    new: `the share of cells newly ${metric}`,
  }[of];
  const figure = `${Number((limit * 100).toPrecision(12))}${of === 'change' ? ' points' : '%'}`;
  const [broken, kept] = RELATIONS[relation] ?? [];
  return [`${subject} is ${broken} ${figure}`, `${subject} is ${kept} ${figure}`];
}

/** A sentence for each outcome, without its full stop. */
export function meaningsOf(condition: Condition): Record<GateOutcome, string> {
  const [broken, kept] = clausesOf(condition);
  const sentence = (clause: string): string => clause.replace(/^./, (letter) => letter.toUpperCase());
  return { tripped: sentence(broken), passed: sentence(kept), inconclusive: `The runs don't settle whether ${broken}` };
}
