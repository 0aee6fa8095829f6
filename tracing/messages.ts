import { z } from 'zod';

// Messages as the GenAI conventions write them into spans.

const partSchema = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['text', 'reasoning', 'refusal']), content: z.string() }),
  /** `arguments` is the text that the model wrote, which need not be JSON. */
  z.object({ type: z.literal('tool_call'), id: z.string(), name: z.string(), arguments: z.string() }),
  z.object({ type: z.literal('tool_call_response'), id: z.string(), response: z.string() }),
  z.object({ type: z.literal('uri'), modality: z.string(), mime_type: z.string(), uri: z.string() }),
  /** A part that is neither text nor inline media, by its type on the wire. `valid` marks one that its API defines. */
  z.object({ type: z.literal('other'), name: z.string(), valid: z.boolean().optional() }),
]);
export type SpanPart = z.infer<typeof partSchema>;

export const messagesSchema = z.array(
  z.object({ role: z.string(), parts: z.array(partSchema), finish_reason: z.string().optional() }),
);
export type SpanMessage = z.infer<typeof messagesSchema>[number];
