import { z } from 'zod';

// Loose on purpose: what a framework sends is measured and passed on, not corrected.
export const partSchema = z.looseObject({
  type: z.string(),
  text: z.string().optional(),
  image_url: z.looseObject({ url: z.string() }).optional(),
});

export const callSchema = z
  .looseObject({
    id: z.string().nullish(),
    function: z.looseObject({ name: z.string().nullish(), arguments: z.string().nullish() }).nullish(),
    custom: z.looseObject({ name: z.string(), input: z.string() }).nullish(),
  })
  .refine((call) => call.function ?? call.custom, 'must have a function');

export const messageSchema = z.looseObject({
  role: z.string(),
  content: z.union([z.string(), z.array(partSchema)]).nullish(),
  tool_call_id: z.string().nullish(),
  tool_calls: z.array(callSchema).nullish(),
});
export type ChatMessage = z.infer<typeof messageSchema>;
