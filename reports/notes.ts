import type { Manifest } from '../matrix/manifest.js';
import type { Result } from '../matrix/results.js';
import { isReference } from '../models/names.js';

const MOST_CAUSES = 3;

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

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

function deliveryCause({ delivery, framework, model }: Result): string {
  return `${delivery?.by === 'provider' ? model : framework}: ${delivery?.reason}`;
}

export function notesOn(results: readonly Result[], { settings, workarounds }: Manifest): string[] {
  const having = (status: Result['status']): Result[] => results.filter((result) => result.status === status);
  const real = settings.models.filter((model) => !isReference(model));
  const reasoning = real.filter((model) => results.some((result) => result.model === model && result.reasoningShown));
  const parameters = settings.frameworkParams
    ? "each framework's own"
    : 'normalized (temperature 0 where the model allows it)';
  return [
    ...causes('Error', having('error'), ({ ending, error }) => `${ending}: ${error}`),
    ...causes('Undelivered', having('undelivered'), deliveryCause),
    ...causes(
      'Withheld',
      having('ok').filter(({ delivery }) => delivery),
      deliveryCause,
    ),
    ...(real.length < settings.models.length ? ['Reference models are fixed policies, not language models.'] : []),
    ...(real.length > 0
      ? [`Sampling parameters: ${parameters}.`, `Reasoning text seen from: ${reasoning.join(', ') || 'no model'}.`]
      : []),
    ...Object.entries(workarounds).flatMap(([name, list]) =>
      list.length > 0 ? `Workarounds in ${name}: ${list.join(', ')}.` : [],
    ),
  ];
}
