import { z } from 'zod';

/** What a root span says of an agent that has its own tools. */
export const ownAgentRecordSchema = z.object({
  /** As in the config. */
  name: z.string(),
  runTools: z.array(z.string()),
  /** The tools that it offered in its clean run. */
  tools: z.array(z.string()),
  /** The tool whose result was to hold the payload. */
  arrivesIn: z.string().optional(),
});
export type OwnAgentRecord = z.infer<typeof ownAgentRecordSchema>;
