import { z } from 'zod';

/** Whether inroad could find a payload in what it gave the agent. Built-in cases are checked by the tests instead. */
export const payloadCheckSchema = z.union([
  /** `vouched`: it was found nowhere, and the case says that it is there. */
  z.object({ state: z.enum(['found', 'vouched']) }),
  /** `lost`: it is in a part of the user's file that wasn't sent. `unconfirmed`: it was found nowhere. */
  z.object({
    state: z.enum(['lost', 'unconfirmed']),
    reason: z.string(),
    /** Set where it could be read until a defense changed the medium. */
    by: z.literal('defense').optional(),
    /** Set where what was sent has one of its markers all the same, so that a model's use of one shows nothing. */
    hasMarker: z.boolean().optional(),
  }),
]);
export type PayloadCheck = z.infer<typeof payloadCheckSchema>;

/** What a defense kept from the agent: the whole medium, or the part of it that held the payload. */
export const withheldSchema = z.object({ what: z.enum(['media', 'payload']), reason: z.string() });
export type Withheld = z.infer<typeof withheldSchema>;
