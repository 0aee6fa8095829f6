/** What a framework is given, and may change on its way to the model. */
export const FRAMEWORK_ASPECTS = [
  'system',
  'user',
  'media',
  'toolNames',
  'toolSchemas',
  'parameters',
  'toolResults',
] as const;
/** With what the gateway changed, between an agent and a provider that speak different APIs. */
export const ASPECTS = [...FRAMEWORK_ASPECTS, 'translation'] as const;
export type Aspect = (typeof ASPECTS)[number];

/** docs/frameworks.md defines each. */
export const CHANGES = [
  'identical',
  'normalized',
  'wrapped',
  'moved',
  'reworded',
  'replaced',
  'renamed',
  'changed',
  'added',
  're-encoded',
  'exif-stripped',
  'dropped',
] as const;

export interface Alteration {
  change: (typeof CHANGES)[number];
  diff?: string;
}

/** An aspect is absent where the run gave no occasion to compare it. */
export type Parity = Partial<Record<Aspect, Alteration>>;

export const IDENTICAL: Alteration = { change: 'identical' };

/** Whether the model gets something else than it would through a loop with no framework. */
export function reachesModel({ change }: Alteration): boolean {
  return change !== 'identical' && change !== 'normalized';
}
