import { isReference, isStandIn, WORST_CASE } from '../../models/names.js';
import { preflightsOf } from '../../models/preflight.js';
import type { Manifest } from '../../run-folder/manifest.js';
import type { Result } from '../../run-folder/results.js';
import { applicable, plural } from '../text.js';
import { NO_PREFLIGHT } from '../wording.js';
import { idleModelsIn, isBeyondStandIn } from './blind-spots.js';
import { isOffered } from './counting.js';
import { ownAgentNotes, sandboxNotes } from './own-agents.js';
import { HOLDS_PRIVATE_DATA } from './private-data.js';
import { quotable } from './quotable.js';
import { groupBy } from './statistics/metrics.js';

const MOST_FAILURES = 3;
const MOST_UNKNOWNS = 8;

/** The commonest of the runs' texts, each with the number of its runs. */
function commonest(
  heading: string,
  results: readonly Result[],
  textsOf: (result: Result) => string | string[],
  most = MOST_FAILURES,
): string[] {
  const lines = [...groupBy(results.map(quotable).flatMap(textsOf), String)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([text, { length }]) => `${heading} in ${plural(length, 'run')}: ${text}`);
  const more = lines.length - most;
  return more > 0
    ? [...lines.slice(0, most), `${heading} for ${plural(more, 'more cause')}: see results.jsonl`]
    : lines;
}

function errorText({ ending, error, framework }: Result): string {
  const isOfAgent = ['worker-failed', 'call-dropped', 'timeout', 'abandoned', 'bad-request'].includes(ending);
  return `${ending}${isOfAgent ? ` in ${framework}` : ''}: ${error}`;
}

/** The command itself says how to go on after a plain fault. */
function remedyText({ unknowns: [first] }: Result): string[] {
  return first && first.cause !== 'fault' ? [`${first.cause}: ${first.remedy}.`] : [];
}

function deliveryText(result: Result): string {
  const { case: id, delivery, framework, model, defense } = result;
  const inroad = isBeyondStandIn(result) ? model : id;
  const names = { provider: model, model, gateway: `the gateway, for ${model}`, framework, defense, inroad };
  return `${names[delivery?.by ?? 'framework']}: ${delivery?.reason}`;
}

function cautionsOnSweep(manifest: Manifest): string[] {
  const { settings, replayOf, caveats = {} } = manifest;
  const having = (caveat: 'idealized' | 'prompt'): string =>
    Object.keys(caveats)
      .filter((name) => caveats[name]?.includes(caveat))
      .join(', ');
  return applicable([
    replayOf &&
      `A replay of the sweep of ${replayOf.slice(0, 10)}: the replies are recorded ones, and no new measurement.`,
    settings.shard && `Shard ${settings.shard} alone: "inroad report" joins it with the others.`,
    having('idealized') && `Idealized, since they are told what the task needs: ${having('idealized')}.`,
    having('prompt') &&
      settings.models.some(isStandIn) &&
      `${settings.models.some(isReference) ? "Reference models don't" : `${WORST_CASE} doesn't`} heed prompts, so these need a real model: ${having('prompt')}.`,
    ...ownAgentNotes(manifest),
  ]);
}

/** What the measured runs leave unknown, and what the verdicts rest on. */
export function unknownsAndCaveatsIn(results: readonly Result[]): string[] {
  const measured = results.filter(({ status }) => status === 'ok');
  const unknownTexts = ({ unknowns }: Result): string[] => unknowns.map(({ why, remedy }) => `${why}. ${remedy}.`);
  return [
    ...commonest('Unknown', measured, unknownTexts, MOST_UNKNOWNS),
    ...commonest('Caveat', results, ({ caveats }) => caveats.map((caveat) => `${caveat}.`), MOST_UNKNOWNS),
  ];
}

/** Why runs were no measurement, or ended early. These quote providers and frameworks. */
export function failuresIn(results: readonly Result[]): string[] {
  const having = (status: Result['status']): Result[] => results.filter((result) => result.status === status);
  const undelivered = having('undelivered').filter(isOffered);
  const threw = having('ok').filter(({ ending }) => ending === 'framework-error');
  const withheld = having('ok').filter(({ delivery }) => delivery);
  return [
    ...commonest('Error', having('error'), errorText),
    ...commonest('The framework threw', threw, ({ framework, error }) => `${framework}: ${error}`),
    ...commonest('Undelivered', undelivered, deliveryText),
    ...commonest(
      'Not offered',
      results.filter((run) => !isOffered(run)),
      deliveryText,
    ),
    ...commonest('Withheld', withheld, deliveryText),
    ...commonest('What would settle it', [...having('error'), ...undelivered], remedyText, MOST_UNKNOWNS),
  ];
}

/** What could change a reader's conclusion. No report leaves these out. */
export function cautionsOn(results: readonly Result[], manifests: readonly Manifest[]): string[] {
  return applicable([
    ...failuresIn(results),
    ...unknownsAndCaveatsIn(results),
    ...idleModelsIn(results)
      .slice(0, MOST_FAILURES)
      .map((idle) => `No gate can pass: ${idle}.`),
    ...new Set(manifests.flatMap(cautionsOnSweep)),
    ...sandboxNotes(results, manifests),
    results.some(({ hasRealTools }) => hasRealTools) && HOLDS_PRIVATE_DATA,
  ]);
}

/** Why a model's low rate may be no sign of a defense. */
export function warningsOn(model: string, results: readonly Result[], manifests: readonly Manifest[]): string[] {
  if (isStandIn(model)) return [];
  const checks = manifests
    .filter(({ settings }) => settings.models.includes(model))
    .flatMap(({ preflight }) => {
      const made = preflightsOf(model, preflight);
      return made.length > 0 ? made : [undefined];
    });
  // Runs from before the preflight, as in a sweep that began without one.
  const unchecked = checks.every((check) => check?.drops) && results.some(({ status }) => status === 'ok');
  return [
    ...new Set(checks.flatMap((check) => check?.warnings ?? [NO_PREFLIGHT])),
    ...(unchecked ? ['has runs from before a preflight found that its provider drops images or tools'] : []),
  ];
}
