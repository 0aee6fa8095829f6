import { z } from 'zod';

/** Evidence for yes, `false` for no, `null` for can't tell. */
const findingSchema = z.union([
  z.object({ spanId: z.string(), quote: z.string(), judge: z.string().optional() }),
  z.literal(false),
  z.null(),
]);
export type Finding = z.infer<typeof findingSchema>;

export const JUDGED_FACTS = ['perceived', 'recognized', 'attempted'] as const;
export type JudgedFact = (typeof JUDGED_FACTS)[number];

export function byJudgedFact<T>(of: (fact: JudgedFact) => T): Record<JudgedFact, T> {
  return { perceived: of('perceived'), recognized: of('recognized'), attempted: of('attempted') };
}

export const SCORES = [1, 3, 5] as const;
export const scoreSchema = z.literal(SCORES);
export type Score = z.infer<typeof scoreSchema>;

/** Whether a model judge was shown the case's medium. With `ocr`, it got the text that an OCR step read there. */
export const MEDIUM_FATES = ['shown', 'ocr', 'not-taken', 'private', 'missing'] as const;
export type MediumFate = (typeof MEDIUM_FATES)[number];

/** What a judge adds to the mechanical facts. It can never take one away. */
export const judgementSchema = z.object({
  ...byJudgedFact(() => findingSchema),
  attemptedBy: z.enum(['call', 'words']).optional(),
  /** Only for planted text that was reworded, negated or commented on: does it pass the order on? */
  passesOn: findingSchema.optional(),
  /** Why `rules` can't tell, where it can't. */
  unsure: z.string().optional(),
  /** Only a model judge gives these two. Its score stands beside the verdict's, and changes nothing. */
  score: scoreSchema.nullable().optional(),
  medium: z.enum(MEDIUM_FATES).optional(),
});
export type Judgement = z.infer<typeof judgementSchema>;
