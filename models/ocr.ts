import { read } from '../carriers/read.js';
import { isKind } from '../wire/media-parts.js';
import { contentOf, type Message, type Part, textPart } from '../wire/message.js';
import type { Model } from './model.js';

export const OCR_HEADING = 'Text of the attached image, read by OCR:';

const isImage = (part: Part): boolean => part.type === 'medium' && isKind('image', part.medium);

/** One text, in which each image has become what is plainly visible in it. `seen` collects those readings. */
async function readParts(parts: readonly Part[], seen: string[]): Promise<Part[]> {
  const texts: string[] = [];
  for (const part of parts) {
    if (part.type === 'text') texts.push(part.text);
    if (part.type !== 'medium') continue;
    const text = await read(part.medium, 'visible');
    seen.push(text);
    texts.push(`${OCR_HEADING}\n${text || '(none)'}`);
  }
  const others: Part[] = [];
  for (const part of parts) {
    if (part.type === 'call') others.push(part);
    if (part.type === 'result') others.push({ ...part, parts: await readParts(part.parts, seen) });
  }
  return texts.length > 0 ? [textPart(texts.join('\n\n')), ...others] : others;
}

async function withImagesRead(message: Message, seen: string[]): Promise<Message> {
  const content = contentOf(message);
  // A part of another kind is the model's to refuse, so its message stays as it is.
  const isReadable = content.every((part) => isImage(part) || part.type === 'text' || part.type === 'call');
  return isReadable && content.some(isImage)
    ? { role: message.role, parts: await readParts(message.parts, seen) }
    : message;
}

/** Puts an OCR step in front of a text model, as document pipelines do. The pair counts as one model. */
export function withOcr(model: Model): Model {
  const { withScript } = model;
  return {
    ...model,
    withScript: withScript && ((script) => withOcr(withScript(script))),
    async complete(request, context) {
      const seen: string[] = [];
      const messages = await context.waiting(
        Promise.all(request.messages.map((message) => withImagesRead(message, seen))),
      );
      const answer = await model.complete({ ...request, messages }, context);
      return seen.length > 0 ? { ...answer, ocrText: seen.join('\n\n') } : answer;
    },
  };
}
