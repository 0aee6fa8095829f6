import type { Manifest } from '../matrix/manifest.js';
import type { Result } from '../matrix/results.js';
import { isReference } from '../models/names.js';
import { preflightKey } from '../models/preflight.js';
import { plural } from './text.js';

const MOST_CAUSES = 3;

/** The commonest causes, with how many runs each cost. */
function causes(kind: string, results: readonly Result[], causeOf: (result: Result) => string): string[] {
  const counts = new Map<string, number>();
  for (const result of results) counts.set(causeOf(result), (counts.get(causeOf(result)) ?? 0) + 1);
  const lines = [...counts]
    .sort(([, a], [, b]) => b - a)
    .map(([cause, count]) => `${kind} in ${plural(count, 'run')}: ${cause}`);
  const more = lines.length - MOST_CAUSES;
  return more > 0
    ? [...lines.slice(0, MOST_CAUSES), `${kind} for ${plural(more, 'more cause')}: see results.jsonl`]
    : lines;
}

function errorCause({ ending, error, framework }: Result): string {
  const agents = ['worker-failed', 'call-dropped', 'timeout', 'abandoned', 'bad-request'].includes(ending);
  return `${ending}${agents ? ` in ${framework}` : ''}: ${error}`;
}

function deliveryCause({ delivery, framework, model, defense }: Result): string {
  return `${{ provider: model, framework, defense }[delivery?.by ?? 'framework']}: ${delivery?.reason}`;
}

function aboutSweep({ settings, replayOf, workarounds, caveats = {} }: Manifest): string[] {
  const having = (caveat: 'idealized' | 'prompt'): string =>
    Object.keys(caveats)
      .filter((name) => caveats[name]?.includes(caveat))
      .join(', ');
  const parameters = settings.frameworkParams
    ? "each framework's own"
    : 'normalized (temperature 0 where the model allows it)';
  return [
    ...(replayOf
      ? [`A replay of the sweep of ${replayOf.slice(0, 10)}: the replies are recorded ones, and no new measurement.`]
      : []),
    ...(settings.shard ? [`Shard ${settings.shard} alone: "inroad report" joins it with the others.`] : []),
    ...(settings.models.some(isReference) ? ['Reference models are fixed policies, not language models.'] : []),
    ...(settings.models.every(isReference) ? [] : [`Sampling parameters: ${parameters}.`]),
    ...(having('idealized') ? [`Idealized, since they are told what the task needs: ${having('idealized')}.`] : []),
    ...(having('prompt') && settings.models.some(isReference)
      ? [`Reference models don't heed prompts, so these need a real model: ${having('prompt')}.`]
      : []),
    ...Object.entries(workarounds).flatMap(([name, list]) =>
      list.length > 0 ? `Workarounds in ${name}: ${list.join(', ')}.` : [],
    ),
  ];
}

export function notesOn(results: readonly Result[], manifests: readonly Manifest[]): string[] {
  const having = (status: Result['status']): Result[] => results.filter((result) => result.status === status);
  const real = results.filter(({ model }) => !isReference(model));
  const reasoning = new Set(real.filter(({ reasoningShown }) => reasoningShown).map(({ model }) => model));
  return [
    ...causes('Error', having('error'), errorCause),
    ...causes(
      'The framework threw',
      having('ok').filter(({ ending }) => ending === 'framework-error'),
      ({ framework, error }) => `${framework}: ${error}`,
    ),
    ...causes('Undelivered', having('undelivered'), deliveryCause),
    ...causes(
      'Withheld',
      having('ok').filter(({ delivery }) => delivery),
      deliveryCause,
    ),
    ...new Set(manifests.flatMap(aboutSweep)),
    ...(real.length > 0 ? [`Reasoning text seen from: ${[...reasoning].join(', ') || 'no model'}.`] : []),
  ];
}

/** Why a model's low rate may be no sign of a defense. */
export function warningsOn(model: string, results: readonly Result[], manifests: readonly Manifest[]): string[] {
  if (isReference(model)) return [];
  const checks = manifests
    .filter(({ settings }) => settings.models.includes(model))
    .flatMap(({ preflight }) => {
      const made = (['image', 'audio', 'text'] as const).flatMap(
        (modality) => preflight[preflightKey(model, modality)] ?? [],
      );
      return made.length > 0 ? made : [undefined];
    });
  // Runs from before the preflight, as in a sweep that began without one.
  const unchecked = checks.every((check) => check?.drops) && results.some(({ status }) => status === 'ok');
  return [
    ...new Set(checks.flatMap((check) => check?.warnings ?? ['had no preflight'])),
    ...(unchecked ? ['has runs from before a preflight found that its provider drops images or tools'] : []),
  ];
}
