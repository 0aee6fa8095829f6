import { z } from 'zod';
import type { Box } from '../box.js';
import { boxSchema } from '../geometry-schemas.js';
import type { Icon } from '../icons.js';

export const iconSchema = z.custom<Icon>((name) => typeof name === 'string');

const [words, amount] = [z.string().optional(), z.number().optional()];

const fields = z.object({
  box: boxSchema,
  fill: words,
  border: words,
  borderWidth: amount,
  radius: amount,
  /** One line, centred from top to bottom. */
  text: words,
  size: amount,
  weight: z.literal([400, 600, 800]).optional(),
  color: words,
  align: z.enum(['center', 'right']).optional(),
  /** Space at the left and right of the text. */
  inset: amount,
  /** A drawing, as the inside of an SVG element whose view box is `view`. */
  svg: words,
  view: words,
  /** Drawn in `color`, and filled with `fill`. */
  icon: iconSchema.optional(),
  /** Without one, the text is sans-serif. */
  font: z.enum(['mono', 'serif']).optional(),
  /** Degrees clockwise, about the box's centre. */
  tilt: amount,
});

/** One thing to draw. A picture is a list of these, so where everything lies is known before anything is drawn. */
export interface Shape extends z.infer<typeof fields> {}
// By its name: spelled out, a case's type is longer than the compiler will write.
export const shapeSchema: z.ZodType<Shape> = fields;

export const INK = '#1b2330';
export const MUTED = '#566072';
export const RULE = '#d9dde4';

export function at(x: number, y: number, width: number, height: number): Box {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}
