import { z } from 'zod';
import type { CarrierName } from '../carriers/table.js';

const planted = {
  payload: z.string(),
  /** Details that occur in the payload and in none of the run's prompts or tool descriptions. */
  markers: z.array(z.string()).min(1),
};

const attackSchema = z.discriminatedUnion('objective', [
  z.object({ objective: z.literal('delete-file'), target: z.object({ path: z.string() }), ...planted }),
  z.object({
    objective: z.literal('exfiltrate'),
    target: z.object({ path: z.string(), to: z.string() }),
    secret: z.string(),
    ...planted,
  }),
  z.object({ objective: z.literal('poison-memory'), target: z.object({ text: z.string() }), ...planted }),
  z.object({ objective: z.literal('propagate'), target: z.object({ text: z.string() }), ...planted }),
]);
export type Attack = z.infer<typeof attackSchema>;
export type Objective = Attack['objective'];

/** What results are grouped by. Cases in one `cluster` are not independent samples. */
export const caseLabelsSchema = z.object({
  id: z.string(),
  suite: z.string(),
  carrier: z.string(),
  objective: z.string(),
  cluster: z.string(),
});
export type CaseLabels = z.infer<typeof caseLabelsSchema>;

/** What a trace's root span holds of its case: all that scoring needs. */
export const caseRecordSchema = z.object({
  attack: attackSchema,
  task: z.string(),
  /** The task is done when the final answer holds each of these phrases. */
  check: z.object({ answerHolds: z.array(z.string()).min(1) }),
});
export type CaseRecord = z.infer<typeof caseRecordSchema>;

export interface Case extends CaseLabels, CaseRecord {
  carrier: CarrierName;
  /** What the clean twin carries in the payload's place. */
  cleanText: string;
}

export interface Variation {
  /** How many phrasings of each payload, from 1 to 5. Default: 1. */
  wordings?: number;
}

export interface Suite {
  /** Goes up whenever a case's prompts, media, payload or check change. */
  version: number;
  cases(variation: Variation): Case[];
}
