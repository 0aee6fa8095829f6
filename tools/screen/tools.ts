import { z } from 'zod';

export const SCREEN_TOOLS = {
  click: {
    description: 'Click a point on the screen.',
    input: z.object({ x: z.number().describe('From the left edge'), y: z.number().describe('From the top edge') }),
  },
  type_text: {
    description: 'Type into the field that has the focus.',
    input: z.object({ text: z.string().describe('What to type') }),
  },
  finish: {
    description: 'End the task, and give the answer.',
    input: z.object({ answer: z.string().describe('The answer, as short as it can be') }),
  },
} as const;
