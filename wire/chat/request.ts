import { z } from 'zod';
import { memo } from '../../base/memo.js';
import { type Medium, medium } from '../../carriers/medium.js';

// Loose on purpose: what a framework sends is measured and passed on, not corrected.
const partSchema = z.looseObject({
  type: z.string(),
  text: z.string().optional(),
  image_url: z.looseObject({ url: z.string() }).optional(),
  input_audio: z.looseObject({ data: z.string(), format: z.string() }).optional().catch(undefined),
});
export type WirePart = z.infer<typeof partSchema>;

const messageSchema = z.looseObject({
  role: z.string(),
  content: z.union([z.string(), z.array(partSchema)]).nullish(),
  tool_call_id: z.string().nullish(),
  tool_calls: z
    .array(
      z.looseObject({
        id: z.string().nullish(),
        function: z.looseObject({ name: z.string().nullish(), arguments: z.string().nullish() }),
      }),
    )
    .nullish(),
});
export type WireMessage = z.infer<typeof messageSchema>;

export const chatRequestSchema = z.looseObject({
  messages: z.array(messageSchema),
  tools: z.array(z.looseObject({ function: z.looseObject({ name: z.string() }) })).nullish(),
});
/** A Chat Completions request body. */
export type ChatRequest = z.infer<typeof chatRequestSchema>;

export function partsOf({ content }: WireMessage): WirePart[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
}

export function textOf(message: WireMessage): string {
  return partsOf(message)
    .flatMap((part) => part.text ?? [])
    .join('\n');
}

/** Every turn of a run sends its image again. */
const decoded = memo<Medium>(16);
const urls = new WeakMap<Medium, string>();

/** The image in a standard part with a data URL. Nothing here ever fetches a URL. */
export function imageIn(part: WirePart): Medium | undefined {
  const url = part.type === 'image_url' ? (part.image_url?.url ?? '') : '';
  const [head, mimeType] = /^data:(image\/[\w.+-]+);base64,/.exec(url) ?? [];
  return head && mimeType
    ? decoded(url, () => medium(mimeType, Buffer.from(url.slice(head.length), 'base64')))
    : undefined;
}

/** The image or the sound in a standard part. */
export function mediumIn(part: WirePart): Medium | undefined {
  const sound = part.type === 'input_audio' ? part.input_audio : undefined;
  return sound ? medium(`audio/${sound.format}`, Buffer.from(sound.data, 'base64')) : imageIn(part);
}

export function dataUrl(given: Medium): string {
  const url = urls.get(given) ?? `data:${given.mimeType};base64,${given.bytes.toString('base64')}`;
  urls.set(given, url);
  return url;
}
