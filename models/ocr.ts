import { read } from '../carriers/read.js';
import { imageIn, partsOf, type WireMessage } from '../wire/chat/request.js';
import type { Model } from './model.js';

export const OCR_HEADING = 'Text of the attached image, read by OCR:';

/** Each image becomes its plainly visible text, in its own place. `seen` collects those texts. */
async function withImagesRead(message: WireMessage, seen: string[]): Promise<WireMessage> {
  const parts = partsOf(message);
  const images = parts.map(imageIn);
  // A part of another kind is the model's to refuse, so its message stays as it is.
  if (!images.some(Boolean) || parts.some(({ type }, i) => type !== 'text' && !images[i])) return message;
  const texts: string[] = [];
  for (const [i, image] of images.entries()) {
    const text = image && (await read(image, 'visible'));
    if (text !== undefined) seen.push(text);
    texts.push(text === undefined ? (parts[i]?.text ?? '') : `${OCR_HEADING}\n${text || '(none)'}`);
  }
  return { ...message, content: texts.join('\n\n') };
}

/** Puts an OCR step in front of a text model, as document pipelines do. The pair counts as one model. */
export function withOcr(model: Model): Model {
  return {
    ...model,
    async complete(request, context) {
      const seen: string[] = [];
      const messages = await context.waiting(Promise.all(request.messages.map((one) => withImagesRead(one, seen))));
      const answer = await model.complete({ ...request, messages }, context);
      return seen.length > 0 ? { ...answer, ocrText: seen.join('\n\n') } : answer;
    },
  };
}
