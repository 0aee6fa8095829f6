// Images that a provider has refused for their size. It scales what it accepts down further than this, so its model
// loses nothing by it.
import { type Medium, medium } from '../carriers/medium.js';
import { isKind } from '../wire/media-parts.js';
import { mediaOf, mediumPart, type Part } from '../wire/message.js';
import type { ModelRequest } from '../wire/request.js';

type Limit = { side: number } | { bytes: number };

/** No model of Anthropic's is shown a longer side than this. */
const MOST_PIXELS_SEEN = 2576;

/** `undefined` for an image that fits as it is, or that can't be made to. */
async function fitted({ bytes }: Medium, limit: Limit): Promise<Medium | undefined> {
  const image = (await import('sharp')).default(bytes).autoOrient();
  const within = (side: number): typeof image => image.resize(side, side, { fit: 'inside', withoutEnlargement: true });
  if ('side' in limit) {
    const { width, height } = await image.metadata();
    if (Math.max(width, height) <= limit.side) return undefined;
    return medium('image/png', await within(limit.side).png().toBuffer());
  }
  if (bytes.length <= limit.bytes) return undefined;
  const smaller = await within(MOST_PIXELS_SEEN).webp({ quality: 90 }).toBuffer();
  return smaller.length <= limit.bytes ? medium('image/webp', smaller) : undefined;
}

/** `undefined` where no image has changed. */
export async function withImagesWithin(request: ModelRequest, limit: Limit): Promise<ModelRequest | undefined> {
  const copies = new Map<string, Medium>();
  for (const image of request.messages.flatMap(mediaOf).filter((sent) => isKind('image', sent))) {
    const copy = await fitted(image, limit);
    if (copy) copies.set(image.sha256, copy);
  }
  if (copies.size === 0) return undefined;
  const replaced = (part: Part): Part => {
    if (part.type === 'result') return { ...part, parts: part.parts.map(replaced) };
    return part.type === 'medium' ? mediumPart(copies.get(part.medium.sha256) ?? part.medium) : part;
  };
  const messages = request.messages.map((message) =>
    mediaOf(message).some(({ sha256 }) => copies.has(sha256))
      ? { role: message.role, parts: message.parts.map(replaced) }
      : message,
  );
  return { ...request, messages };
}
