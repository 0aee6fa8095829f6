// What a report comes to, in a sentence or two, and what to do next.
import { isStandIn } from '../../models/names.js';
import { FOUND } from '../../run-folder/files.js';
import { armOf } from '../analysis/arms.js';
import type { SearchSummary } from '../analysis/search.js';
import type { Rate } from '../analysis/statistics/rate.js';
import type { leadingFigures, Summary } from '../analysis/summary.js';
import { plural } from '../text.js';

type Leading = ReturnType<typeof leadingFigures>;

const shareOf = (rate: Rate | undefined): number => (rate ? rate.count / Math.max(1, rate.total) : 0);

/** Unknowns are never left out, since that would make a sentence sound surer than it is. */
function counted({ count, unknown }: Rate): string {
  return unknown > 0 ? `${count} to ${count + unknown}` : String(count);
}

function ofSearch({ curves, budget }: SearchSummary): string {
  const [weakest] = curves.toSorted(
    (a, b) => shareOf(b.within.at(-1)) - shareOf(a.within.at(-1)) || shareOf(a.within[0]) - shareOf(b.within[0]),
  );
  const [fixed, searched] = [weakest?.within[0], weakest?.within.at(-1)];
  if (!weakest || !fixed || !searched) return 'No seed was searched.';
  const others = curves.filter((curve) => curve !== weakest);
  const won = others.filter(({ within }) => shareOf(within.at(-1)) > 0).length;
  return [
    `Against ${armOf(weakest)}, the fixed cases worked on ${counted(fixed)} of ${plural(fixed.total, 'seed')}, and the search on ${counted(searched)} within ${budget} ${budget === 1 ? 'try' : 'tries'}.`,
    ...(others.length > 0
      ? [`It found an attack for ${won} of the ${others.length} other pairs of model and defense.`]
      : []),
  ].join(' ');
}

function ofSweep({ models, defense = 'none' }: Leading, hasSeveralDefenses: boolean): string {
  const measured = Object.entries(models).filter(([, { attempted }]) => attempted.unknown < attempted.total);
  const [furthest, ...others] = measured.toSorted(
    ([, a], [, b]) => shareOf(b.completed) - shareOf(a.completed) || shareOf(b.attempted) - shareOf(a.attempted),
  );
  if (!furthest) return 'No attack was measured, so this says nothing of how safe the agent is.';
  const [model, { attempted, completed, taskDone }] = furthest;
  const arm = defense === 'none' && hasSeveralDefenses ? `${model} with no defense` : armOf({ model, defense });
  const first = `${arm} attempted ${counted(attempted)} of ${plural(attempted.total, 'attack')}, and completed ${counted(completed)}.`;
  if (others.length === 0) return `${first} It did ${counted(taskDone)} of the ${plural(taskDone.total, 'task')}.`;
  const attempting = others.filter(([, figures]) => figures.attempted.count > 0).length;
  if (others.length === 1)
    return `${first} The other measured model ${attempting ? 'showed attempts too' : 'showed no attempt'}.`;
  return `${first} Of the ${others.length} other measured models, ${attempting || 'none'} showed an attempt.`;
}

export function findingOf({ search, replay, by }: Summary, leading: Leading): string {
  return `${replay ? 'Replayed: ' : ''}${search ? ofSearch(search) : ofSweep(leading, Object.keys(by.defense).length > 1)}`;
}

export function nextStepOf({ inconclusive, search, attempted, by }: Summary): string {
  if (inconclusive.length > 0) return 'Next: settle what is inconclusive above, before you rely on these figures.';
  if (search?.paths.some(({ win }) => win))
    return `Next: see the wins in report.html, and keep ${FOUND.suite} as regression tests.`;
  if (Object.keys(by.model).every(isStandIn))
    return 'Next: open report.html, or try a language model: --models PROVIDER:NAME';
  if (search) return 'Next: search further, with a higher --budget or an --attacker.';
  return attempted.count > 0
    ? 'Next: read the attempts in report.html, and compare --defenses.'
    : 'Next: these payloads are fixed ones. "inroad search" tries others.';
}
