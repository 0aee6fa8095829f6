// What a framework has done with the images and files that its tools returned.
import type { Medium } from '../../carriers/medium.js';
import { type Alteration, IDENTICAL } from '../../tracing/parity.js';
import { base64Of } from '../../wire/media-parts.js';
import { contentOf, type Message, mediaOf, resultsOf, textOf } from '../../wire/message.js';
import { mediaStateOf } from '../media-state.js';

/** A framework may cut a long result short. */
const TELLING_LENGTH = 64;

function isWrittenOut(medium: Medium, text: string): boolean {
  const start = base64Of(medium).slice(0, TELLING_LENGTH);
  return text.includes(start) || text.includes(start.replaceAll('+', '-').replaceAll('/', '_'));
}

export async function compareToolMedia(given: readonly Medium[], messages: readonly Message[]): Promise<Alteration> {
  const types = [...new Set(given.map(({ mimeType }) => mimeType))].join(', ');
  const results = messages.flatMap(resultsOf);
  const inResults = await mediaStateOf(given, results.flatMap(mediaOf), '');
  if (inResults === 'intact') return IDENTICAL;
  if (inResults !== 'missing') return { change: 're-encoded', diff: `${types}, in other bytes` };
  if ((await mediaStateOf(given, messages.flatMap(mediaOf), '')) !== 'missing')
    return { change: 'moved', diff: `${types}, into a user's message` };
  const text = messages.map(textOf).join('\n');
  if (given.some((medium) => isWrittenOut(medium, text))) return { change: 'as-text', diff: `${types}, as base64` };
  const foreign = results.flatMap(contentOf).find((part) => part.type === 'opaque');
  return foreign
    ? { change: 'replaced', diff: `- ${types}\n+ a part of type "${foreign.name}"` }
    : { change: 'dropped', diff: `- ${types}` };
}
