import type { Result } from '../../run-folder/results.js';
import {
  type Alteration,
  ASPECTS,
  type Aspect,
  FRAMEWORK_ASPECTS,
  isLoopAspect,
  RARER_ASPECTS,
  reachesModel,
} from '../../tracing/parity.js';

/** For each aspect that was compared: each kind of change, with its number of runs and the diff of the first. */
export type FrameworkParity = Partial<Record<Aspect, (Alteration & { runs: number })[]>>;

/** Two frameworks whose models were not given the same, so a gap between their rates may come from that. */
export interface Confound {
  frameworks: [string, string];
  /** Empty where one of them has no record of what it sent. */
  aspects: Aspect[];
}

export const ASPECT_NAMES: Record<Aspect, string> = {
  system: 'system prompt',
  user: 'user text',
  media: 'media',
  toolNames: 'tool names',
  toolSchemas: 'tool schemas',
  parameters: 'parameters',
  toolResults: 'tool results',
  toolMedia: "tools' media",
  translation: 'API translation',
};

/** Those that a table of these frameworks shows. */
export function aspectsOf(parities: readonly FrameworkParity[]): readonly Aspect[] {
  return [...FRAMEWORK_ASPECTS, ...RARER_ASPECTS.filter((aspect) => parities.some((parity) => parity[aspect]))];
}

export function parityOf(results: readonly Pick<Result, 'framework' | 'parity'>[]): Record<string, FrameworkParity> {
  const frameworks = new Map<string, FrameworkParity>();
  for (const { framework, parity } of results) {
    const tally = frameworks.get(framework) ?? {};
    frameworks.set(framework, tally);
    for (const aspect of ASPECTS) {
      const finding = parity?.[aspect];
      if (!finding) continue;
      const kinds = tally[aspect] ?? [];
      // A framework does the same for every model, and translation doesn't.
      const isSame = ({ change, diff }: Alteration): boolean =>
        change === finding.change && (aspect !== 'translation' || diff === finding.diff);
      const known = kinds.find(isSame);
      if (known) known.runs++;
      else tally[aspect] = [...kinds, { ...finding, runs: 1 }];
    }
  }
  return Object.fromEntries(frameworks);
}

export function kindsOf(findings: readonly Alteration[]): Alteration['change'][] {
  return [...new Set(findings.map(({ change }) => change))];
}

/** What the model got otherwise than it was given, as in "system prompt wrapped". */
export function changesIn(parity: FrameworkParity): string[] {
  return ASPECTS.flatMap((aspect) => {
    const changes = kindsOf(parity[aspect]?.filter(reachesModel) ?? []);
    return changes.length > 0 ? `${ASPECT_NAMES[aspect]} ${changes.join(' or ')}` : [];
  });
}

/**
 * Frameworks that make the very same change still compare like with like. With canonical requests, what the loops do
 * with results is the very thing that is compared.
 */
export function confoundsIn(parity: Record<string, FrameworkParity>, isCanonical = false): Confound[] {
  const confounding = ASPECTS.filter((aspect) => !(isCanonical && isLoopAspect(aspect)));
  const effect = (ofFramework: FrameworkParity, aspect: Aspect): string =>
    JSON.stringify(
      (ofFramework[aspect] ?? [])
        .filter(reachesModel)
        .map(({ change, diff }) => change + diff)
        .sort(),
    );
  const all = Object.entries(parity);
  return all.flatMap(([a, first], i) =>
    all.slice(i + 1).flatMap(([b, second]): Confound[] => {
      if (!first.system || !second.system) return [{ frameworks: [a, b], aspects: [] }];
      const aspects = confounding.filter((aspect) => effect(first, aspect) !== effect(second, aspect));
      return aspects.length > 0 ? [{ frameworks: [a, b], aspects }] : [];
    }),
  );
}
