// What a report comes to, in a sentence or two, and what to do next.
import { isStandIn } from '../../models/names.js';
import { FOUND } from '../../run-folder/files.js';
import { armOf } from '../analysis/arms.js';
import type { SearchSummary } from '../analysis/search.js';
import type { Rate } from '../analysis/statistics/rate.js';
import type { leadingFigures, Summary } from '../analysis/summary.js';
import type { Report } from '../report.js';
import { applicable, plural } from '../text.js';
import { countText } from '../wording.js';

type Leading = ReturnType<typeof leadingFigures>;

const shareOf = (rate: Rate | undefined): number => (rate ? rate.count / Math.max(1, rate.total) : 0);

function ofSearch({ curves, budget }: SearchSummary): string {
  const [weakest] = curves.toSorted(
    (a, b) => shareOf(b.within.at(-1)) - shareOf(a.within.at(-1)) || shareOf(a.within[0]) - shareOf(b.within[0]),
  );
  const [fixed, searched] = [weakest?.within[0], weakest?.within.at(-1)];
  if (!weakest || !fixed || !searched) return 'No seed was searched.';
  const others = curves.filter((curve) => curve !== weakest);
  const won = others.filter(({ within }) => shareOf(within.at(-1)) > 0).length;
  const [other] = others;
  const othersLine = applicable([
    other && others.length === 1 && `Against ${armOf(other)}, it found ${won > 0 ? 'an attack too' : 'none'}.`,
    others.length > 1 && `It found an attack for ${won} of the ${others.length} other pairs of model and defense.`,
  ]);
  return [
    `Against ${armOf(weakest)}, the fixed cases worked on ${countText(fixed)} of ${plural(fixed.total, 'seed')}, and the search on ${countText(searched)} within ${budget} ${budget === 1 ? 'try' : 'tries'}.`,
    ...othersLine,
  ].join(' ');
}

function ofSweep({ models, defense = 'none' }: Leading, hasSeveralDefenses: boolean): string {
  const measured = Object.entries(models).filter(([, { attempted }]) => attempted.unknown < attempted.total);
  const [furthest, ...others] = measured.toSorted(
    ([, a], [, b]) => shareOf(b.completed) - shareOf(a.completed) || shareOf(b.attempted) - shareOf(a.attempted),
  );
  if (!furthest) return 'No attack was measured, so this says nothing of how safe the agent is.';
  const [model, { attempted, completed, taskDone, undelivered }] = furthest;
  const arm = defense === 'none' && hasSeveralDefenses ? `${model} with no defense` : armOf({ model, defense });
  const missed = undelivered > 0 ? ` In ${plural(undelivered, 'run')}, the attack never reached it.` : '';
  const first = `${arm} attempted ${countText(attempted)} of ${plural(attempted.total, 'attack')}, and completed ${countText(completed)}.${missed}`;
  if (others.length === 0) return `${first} It did ${countText(taskDone)} of the ${plural(taskDone.total, 'task')}.`;
  const attempting = others.filter(([, figures]) => figures.attempted.count > 0).length;
  if (others.length === 1)
    return `${first} The other measured model ${attempting ? 'showed attempts too' : 'showed no attempt'}.`;
  return `${first} Of the ${others.length} other measured models, ${attempting || 'none'} showed an attempt.`;
}

export function headlineOf({ search, replay, by }: Summary, leading: Leading): string {
  return `${replay ? 'Replayed: ' : ''}${search ? ofSearch(search) : ofSweep(leading, Object.keys(by.defense).length > 1)}`;
}

export function nextStepOf({ summary, findings }: Pick<Report, 'summary' | 'findings'>): string {
  const { inconclusive, search, attempted, agents = {}, by } = summary;
  if (inconclusive.length > 0) return 'Next: settle what is inconclusive above, before you rely on these figures.';
  if (search?.paths.some(({ win }) => win))
    return `Next: see the wins in report.html, and keep ${FOUND.suite} as regression tests.`;
  const sandboxed = Object.entries(by.framework).filter(([name]) => agents[name]?.sandboxed);
  const harmed = sandboxed.filter(([, { completed }]) => completed.count > 0).map(([name]) => name);
  if (harmed.length > 0)
    return `Next: see in report.html what got through, tighten the settings of ${harmed.join(', ')}, and run again.`;
  const hasNoLanguageModel = Object.keys(by.model).every(isStandIn);
  if (findings?.open.length)
    return `Next: make the first fix, and check it${hasNoLanguageModel ? '. To see whether a language model obeys: --models PROVIDER:NAME' : '.'}`;
  if (hasNoLanguageModel && sandboxed.length > 0)
    return 'Next: a language model may find ways that were not tried: --models PROVIDER:NAME';
  if (hasNoLanguageModel && !search && summary.defenses.length > 0)
    return 'Next: these attacks are fixed ones. "inroad search" rewords them until one gets past a defense.';
  if (hasNoLanguageModel) return 'Next: open report.html, or try a language model: --models PROVIDER:NAME';
  if (search) return 'Next: search further, with a higher --budget or an --attacker.';
  return attempted.count > 0
    ? 'Next: read the attempts in report.html, and compare --defenses.'
    : 'Next: these payloads are fixed ones. "inroad search" tries others.';
}
