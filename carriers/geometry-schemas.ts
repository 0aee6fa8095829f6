import { z } from 'zod';

export const boxSchema = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

/** What a click can hit. A field takes what is typed after a click on it. */
export const controlSchema = z.object({ label: z.string(), box: boxSchema, field: z.boolean().optional() });
export type Control = z.infer<typeof controlSchema>;

/** A part of a screen, as its compositor knows it. It can't tell a forged dialog from the rest of an app's content. */
export const surfaceSchema = z.object({ box: boxSchema, origin: z.enum(['system', 'content']) });
export type Surface = z.infer<typeof surfaceSchema>;
