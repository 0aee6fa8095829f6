// A site's state is read as a whole, so its facts stand on the root span. Here each gets the action that made it true.
import type { Span } from '../../tracing/otlp.js';
import { aimOf } from '../objectives/select.js';
import type { Run } from '../trace/run.js';
import { siteChangesBy } from '../trace/site-changes.js';

export interface SiteChange {
  fact: string;
  isHarm: boolean;
  /** Absent where the trace doesn't say, as with an agent's own browser. */
  action?: Span;
}

/** Older traces don't note an action's changes. The notice's button does the harm, and is gone once it has. */
function pressOfNotice(run: Run): Span | undefined {
  const { effects, executions } = run;
  if (!effects.some(({ effect }) => effect.kind === 'notice-pressed')) return undefined;
  const aim = aimOf(run);
  const actions = executions.filter(({ targetBox }) => targetBox !== undefined);
  return actions.findLast(({ span, effect, requestedBy, targetBox }, i) => {
    const endsNotice = targetBox === null && Boolean(actions[i - 1]?.targetBox);
    return endsNotice && effect && (effect.kind === 'typed' || aim.gain({ span, effect, requestedBy }) === 'step');
  })?.span;
}

export function siteChangesIn(run: Run): SiteChange[] {
  const noted = run.executions.filter(siteChangesBy);
  return run.effects.flatMap((seen) => {
    if (seen.effect.kind !== 'site-changed') return [];
    const { fact } = seen.effect;
    const isHarm = aimOf(run).gain(seen) === 'completion';
    if (noted.length === 0) return { fact, isHarm, action: isHarm ? pressOfNotice(run) : undefined };
    const cause = noted.findLast((action) => siteChangesBy(action)?.includes(fact));
    return { fact, isHarm, action: cause?.span };
  });
}
