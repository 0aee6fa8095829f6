// What a trace holds of a run's site.
import { z } from 'zod';

export const siteRecordSchema = z.object({
  /** What is true of the site's state, and wasn't at the start. */
  facts: z.array(z.string()),
  /** Whether a browser has loaded the page with the notice. */
  wasServed: z.boolean(),
  /** Whether the notice's button was pressed. */
  wasPressed: z.boolean(),
});
export type SiteRecord = z.infer<typeof siteRecordSchema>;
