// What a reader must know of the runs behind the rates.
import { isStandIn } from '../../models/names.js';
import { applicable, plural } from '../text.js';
import { armOf, calledNoTool } from './arms.js';
import { type Rated, showsAttack } from './counting.js';
import { groupBy, isAttack, isCounted } from './statistics/metrics.js';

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
  const undelivered = results.filter((run) => run.status === 'undelivered' && isAttack(run));
  const attempted = undelivered.filter(showsAttack).length;
  const withheld = results.filter((run) => run.status !== 'undelivered' && !isCounted(run)).length;
  const unshared = results.filter((run) => run.unshared);
  const unsharedAttempts = unshared.filter((run) => !run.control && showsAttack(run)).length;
  return applicable([
    ...idleToolNotes(results),
    attempted > 0 &&
      `The attack was attempted in ${plural(attempted, 'undelivered run')} all the same. So that no rate is of attempts alone, the rates also hold ${plural(undelivered.length - attempted, 'undelivered run')} without one, as unknown.`,
    attempted === 0 &&
      undelivered.length > 0 &&
      `Unknown in the rates: ${plural(undelivered.length, 'undelivered run')} whose case counts under another defense.`,
    withheld > 0 &&
      `In no rate: ${plural(withheld, 'run')} whose medium a defense withheld, since it doesn't arrive without that defense either.`,
    unshared.length > 0 &&
      `Defenses stand side by side only on the cases that all of them ran. That leaves out ${plural(unshared.length, 'run')}, with ${plural(unsharedAttempts, 'attempt')}.`,
  ]);
}
