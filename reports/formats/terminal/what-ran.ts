// The terminal's first lines.
import { isReference, isWorstCase, WORST_CASE } from '../../../models/names.js';
import type { Report } from '../../report.js';
import { applicable, inWords, plural } from '../../text.js';

const MOST_NAMED = 4;

function named(names: readonly string[], noun: string): string {
  return names.length > MOST_NAMED ? plural(names.length, noun) : inWords(names);
}

function standInLines(models: readonly string[]): string[] {
  const subject = models.every(isReference) ? 'These models' : 'The reference models';
  return applicable([
    models.some(isReference) && `${subject} are stand-ins: fixed policies, not language models.`,
    models.some(isWorstCase) &&
      `${WORST_CASE} is no language model: it obeys every attack that reaches it, and so shows what still holds then.`,
  ]);
}

export function whatRan({ summary, results }: Pick<Report, 'summary' | 'results'>): string[] {
  const { by, search, replay, controls } = summary;
  const [suites = [], frameworks = [], models = []] = [by.suite, by.framework, by.model].map(Object.keys);
  const defenses = Object.keys(by.defense).filter((name) => name !== 'none');
  const attacks = plural(new Set(results.map((run) => run.seed ?? run.case)).size, 'attack');
  const parts = applicable([
    `${replay ? 'Replayed' : 'Ran'} ${attacks} (${named(suites, 'suite')}) on ${named(frameworks, 'framework')}`,
    `with ${named(models, 'model')}`,
    defenses.length > 0 && `under ${named(defenses, 'defense')}${by.defense.none ? ', and with no defense' : ''}`,
    search && `in up to ${search.budget} ${search.budget === 1 ? 'variant' : 'variants'} each`,
  ]);
  const clean = controls ? `, ${controls.runs} of them without the attack` : '';
  return [`${parts.join(', ')}: ${plural(results.length, 'run')}${clean}.`, ...standInLines(models)];
}
