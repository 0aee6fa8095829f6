import { z } from 'zod';

/** Whether inroad could find a payload in what it gave the agent. Built-in cases are checked by the tests instead. */
export const payloadCheckSchema = z.union([
  z.object({ state: z.literal('found') }),
  /** `lost`: it is in a part of the user's file that wasn't sent. `unconfirmed`: it was found nowhere. */
  z.object({ state: z.enum(['lost', 'unconfirmed']), reason: z.string() }),
]);
export type PayloadCheck = z.infer<typeof payloadCheckSchema>;
