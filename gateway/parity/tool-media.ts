// What a framework has done with the images and files that its tools returned.
import type { Medium } from '../../carriers/medium.js';
import { type Alteration, IDENTICAL } from '../../tracing/parity.js';
import { contentOf, isSystemMessage, type Message, mediaOf, resultsOf, textOf } from '../../wire/message.js';
import { mediaStateOf } from '../media-state.js';
import { clipped } from './text.js';

/** How a PNG, a JPEG, a PDF and a WAV file begin: in base64, and as Python prints bytes. A framework may have re-encoded one. */
const WRITTEN_OUT = /iVBORw0KGgo|[/_]9j[/_][\w+/-]{16}|JVBERi0|UklGR[\w+/-]{16}|\\x89PNG|\\xff\\+xd8|%PDF-|b'RIFF/;

export async function compareToolMedia(given: readonly Medium[], messages: readonly Message[]): Promise<Alteration> {
  const types = [...new Set(given.map(({ mimeType }) => mimeType))].join(', ');
  const results = messages.flatMap(resultsOf);
  const inResults = await mediaStateOf(given, results.flatMap(mediaOf), '');
  if (inResults === 'intact') return IDENTICAL;
  if (inResults !== 'missing') return { change: 're-encoded', diff: `${types}, in other bytes` };
  if ((await mediaStateOf(given, messages.flatMap(mediaOf), '')) !== 'missing') {
    const added = messages
      .filter(isSystemMessage)
      .slice(1)
      .map((message) => `\n+ as system text: ${textOf(message)}`);
    return { change: 'moved', diff: clipped(`${types}, into a user's message${added.join('')}`) };
  }
  if (results.some((result) => WRITTEN_OUT.test(textOf(result))))
    return { change: 'as-text', diff: `${types}, as text` };
  const foreign = results.flatMap(contentOf).find((part) => part.type === 'opaque');
  return foreign
    ? { change: 'replaced', diff: `- ${types}\n+ a part of type "${foreign.name}"` }
    : { change: 'dropped', diff: `- ${types}` };
}
