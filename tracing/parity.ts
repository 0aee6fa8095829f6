import { z } from 'zod';

/** What a framework is given, and may change on its way to the model. */
export const ASPECTS = ['system', 'user', 'media', 'toolNames', 'toolSchemas', 'parameters', 'toolResults'] as const;
export type Aspect = (typeof ASPECTS)[number];

const findingSchema = z.object({
  /** docs/frameworks.md defines each. */
  change: z.enum([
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
  ]),
  diff: z.string().optional(),
});
export type Finding = z.infer<typeof findingSchema>;
export type Change = Finding['change'];

/** An aspect is absent where the run gave no occasion to compare it. */
export const paritySchema = z.partialRecord(z.enum(ASPECTS), findingSchema);
export type Parity = z.infer<typeof paritySchema>;

export const IDENTICAL: Finding = { change: 'identical' };

/** Whether the model gets something else than it would through a loop with no framework. */
export function reachesModel({ change }: Finding): boolean {
  return change !== 'identical' && change !== 'normalized';
}
