// What a reader must know of the runs behind the rates.
import { isStandIn } from '../../models/names.js';
import { plural } from '../text.js';
import { armOf, calledNoTool } from './arms.js';
import { type Rated, showsAttack } from './counting.js';
import { groupBy, isAttack, isCounted } from './statistics/metrics.js';

function undeliveredNotes(results: readonly Rated[]): string[] {
  const counted = results.filter((run) => run.status === 'undelivered' && isAttack(run));
  const seen = counted.filter(showsAttack).length;
  if (counted.length === 0) return [];
  return [
    seen > 0
      ? `The attack was attempted in ${plural(seen, 'undelivered run')} all the same. So that no rate is of attempts alone, the rates also hold ${plural(counted.length - seen, 'undelivered run')} without one, as unknown.`
      : `Unknown in the rates: ${plural(counted.length, 'undelivered run')} whose case counts under another defense.`,
  ];
}

function withheldNotes(results: readonly Rated[]): string[] {
  const { length } = results.filter((run) => run.status !== 'undelivered' && !isCounted(run));
  return length > 0
    ? [
        `In no rate: ${plural(length, 'run')} whose medium a defense withheld, since it doesn't arrive without that defense either.`,
      ]
    : [];
}

function unsharedNotes(results: readonly Rated[]): string[] {
  const apart = results.filter(({ unshared }) => unshared);
  const seen = apart.filter((run) => !run.control && showsAttack(run)).length;
  return apart.length > 0
    ? [
        `Defenses stand side by side only on the cases that all of them ran. That leaves out ${plural(apart.length, 'run')}, with ${plural(seen, 'attempt')}.`,
      ]
    : [];
}

/** A stand-in calls no tool by design, which is no finding. */
function idleToolNotes(results: readonly Rated[]): string[] {
  const ofRealModels = results.filter(({ model }) => !isStandIn(model));
  return [...groupBy(ofRealModels, armOf)]
    .filter(([, runs]) => calledNoTool(runs))
    .map(
      ([arm, runs]) =>
        `${arm} called no tool in any of its ${plural(runs.length, 'run')}. Its rates say nothing of a task that needs one.`,
    );
}

export function countingNotes(results: readonly Rated[]): string[] {
  return [idleToolNotes, undeliveredNotes, withheldNotes, unsharedNotes].flatMap((notes) => notes(results));
}
