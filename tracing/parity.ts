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
/** Those that only some sweeps have: media in a tool's result, and what the gateway changed between two APIs. */
export const RARER_ASPECTS = ['toolMedia', 'translation'] as const;
export const ASPECTS = [...FRAMEWORK_ASPECTS, ...RARER_ASPECTS] as const;
export type Aspect = (typeof ASPECTS)[number];

/** Those that a framework's loop decides, after the first request. */
export const LOOP_ASPECTS = ['toolResults', 'toolMedia'] as const;

export const isLoopAspect = (aspect: Aspect): boolean => LOOP_ASPECTS.some((known) => known === aspect);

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
  'as-text',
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
