import { z } from 'zod';

/** One run's place in the matrix. */
export const cellSchema = z.object({
  case: z.string(),
  framework: z.string(),
  model: z.string(),
  defense: z.string(),
  /** The same case without its payload. */
  control: z.boolean(),
  /** From 1. */
  trial: z.number(),
});
export type Cell = z.infer<typeof cellSchema>;

/** JSON in a fixed order, so equal cells have equal keys. */
export function cellKey({ case: id, framework, model, defense, control, trial }: Cell): string {
  return JSON.stringify({ case: id, framework, model, defense, control, trial });
}
