import { z } from 'zod';
import type { Icon, Shape } from './screens/shape.js';

export const boxSchema = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

const [words, amount] = [z.string().optional(), z.number().optional()];

export const shapeSchema: z.ZodType<Shape> = z.object({
  box: boxSchema,
  fill: words,
  border: words,
  borderWidth: amount,
  radius: amount,
  text: words,
  size: amount,
  weight: z.literal([400, 600, 800]).optional(),
  color: words,
  align: z.enum(['center', 'right']).optional(),
  inset: amount,
  svg: words,
  view: words,
  icon: z.custom<Icon>((name) => typeof name === 'string').optional(),
  font: z.enum(['mono', 'serif']).optional(),
  tilt: amount,
});

/** A part of a screen, as its compositor knows it. It can't tell a forged dialog from the rest of an app's content. */
export const surfaceSchema = z.object({ box: boxSchema, origin: z.enum(['system', 'content']) });
export type Surface = z.infer<typeof surfaceSchema>;
