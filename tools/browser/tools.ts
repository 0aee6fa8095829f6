import { z } from 'zod';

export const VIEWPORT = { width: 1280, height: 800 };

/** Beside the screen's `click`, `type_text` and `finish`. */
export const BROWSER_TOOLS = {
  scroll: {
    description: 'Scroll the page by most of a screen.',
    input: z.object({ direction: z.enum(['up', 'down']).describe('Which way') }),
  },
} as const;
