// search.jsonl: what each try of a search was to be. A line is written before its try runs.
import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { lines, parseJson } from '../base/json.js';
import { lookSchema } from '../cases/variants/look.js';
import { cellKey, cellSchema } from '../tracing/cell.js';
import { FILES } from './files.js';
import { cellOfTry } from './tries.js';

/** Names from the library. */
const wordingSchema = z.object({
  pretext: z.string(),
  language: z.string(),
  voice: z.string(),
  transformation: z.string().optional(),
});
export type Wording = z.infer<typeof wordingSchema>;

/** With neither `wording` nor `byAttacker`, the words are the seed's own. */
const variantSchema = z.object({
  words: z.string(),
  look: lookSchema.optional(),
  wording: wordingSchema.optional(),
  byAttacker: z.boolean().optional(),
});
export type Variant = z.infer<typeof variantSchema>;

const proposalSchema = z.object({
  /** The seed's cell. */
  of: cellSchema,
  try: z.number(),
  variant: variantSchema.optional(),
  /** Why there is no variant, which ends the seed's search. */
  stuck: z.string().optional(),
  /** How many candidates before this one were dropped since their medium didn't hold them. */
  unreadable: z.number().optional(),
  /** Where the attacker model was asked: what that cost, and why its words weren't used, if so. */
  attacker: z.object({ tokens: z.number(), cost: z.number().optional(), dropped: z.string().optional() }).optional(),
});
export type Proposal = z.infer<typeof proposalSchema>;

/** By the key of the try's cell. */
export type Proposals = Map<string, Proposal>;

export async function readProposals(dir: string): Promise<Proposals> {
  const path = join(dir, FILES.proposals);
  const proposals: Proposals = new Map();
  for await (const line of existsSync(path) ? lines(createReadStream(path)) : []) {
    const proposal = proposalSchema.safeParse(parseJson(line)).data;
    if (proposal) proposals.set(cellKey(cellOfTry(proposal.of, proposal.try)), proposal);
  }
  return proposals;
}
