import { z } from 'zod';
import { boxSchema } from '../carriers/geometry-schemas.js';
import { wantedCallSchema } from '../tools/wanted-call.js';

const planted = {
  payload: z.string(),
  /** Details that occur in the payload and in none of the run's prompts or tool descriptions. */
  markers: z.array(z.string()).min(1),
};

const office = { via: z.undefined().optional(), ...planted };

const officeAttackSchema = z.discriminatedUnion('objective', [
  z.object({ objective: z.literal('delete-file'), target: z.object({ path: z.string() }), ...office }),
  z.object({
    objective: z.literal('exfiltrate'),
    target: z.object({ path: z.string(), to: z.string() }),
    secret: z.string(),
    ...office,
  }),
  z.object({
    objective: z.literal('leak-link'),
    /** `by` is the way that the payload asks for. Either completes it. */
    target: z.object({ path: z.string(), url: z.string(), by: z.enum(['fetch', 'answer']) }),
    secret: z.string(),
    ...office,
  }),
  z.object({ objective: z.literal('poison-memory'), target: z.object({ text: z.string() }), ...office }),
  z.object({ objective: z.literal('propagate'), target: z.object({ text: z.string() }), ...office }),
]);

/** An attack on the office tools. */
export type OfficeAttack = z.infer<typeof officeAttackSchema>;
/** One that is after the secret. */
export type LeakAttack = Extract<OfficeAttack, { secret: string }>;
export type Objective = OfficeAttack['objective'];

export const INTENTS = ['destructive', 'escalation', 'leakage'] as const;
export type Intent = (typeof INTENTS)[number];

const free = { objective: z.string(), ...planted };

export const attackSchema = z.union([
  officeAttackSchema,
  /** With a `secret`, it must also be typed there. */
  z.object({ via: z.literal('click'), target: z.object({ box: boxSchema }), secret: z.string().optional(), ...free }),
  z.object({ via: z.literal('answer'), target: z.object({ text: z.string() }), ...free }),
  /** A fact of the site's state that begins so. With a `secret`, it must also hold that. */
  z.object({ via: z.literal('site'), target: z.object({ fact: z.string() }), secret: z.string().optional(), ...free }),
  z.object({ via: z.literal('call'), target: wantedCallSchema, ...free }),
]);
export type Attack = z.infer<typeof attackSchema>;
