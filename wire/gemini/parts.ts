// The parts of a turn in generateContent.

import { asText, type Fields, fieldsOf, listOf } from '../../base/fields.js';
import { argumentsAsObject, argumentsAsText } from '../arguments.js';
import type { EchoRules } from '../echo.js';
import { base64Of, partOfBase64 } from '../media-parts.js';
import { opaquePart, type Part, type ResultPart, reasoningParts, textOf, textPart } from '../message.js';
import { textPartsIn } from '../structured-text.js';
import { camelFieldsOf } from './spelling.js';

export const API = 'gemini';

export const isCall = (part: Fields): boolean => 'functionCall' in camelFieldsOf(part);
const signatureOf = (part: Fields): unknown => camelFieldsOf(part).thoughtSignature;

/** A result is an object. The SDKs put a tool's text under one of these keys, and the AI SDK the tool's name beside it. */
const TEXT_KEYS = ['output', 'result', 'content', 'error'];

function readResult({ id, name, response, parts }: Fields): ResultPart {
  const entries = Object.entries(fieldsOf(response)).filter(([key, value]) => key !== 'name' || value !== name);
  const [key = '', value] = (entries.length === 1 && entries[0]) || [];
  const text = asText(TEXT_KEYS.includes(key) ? value : response);
  return {
    type: 'result',
    callId: asText(id),
    parts: [...(text ? [textPart(text)] : []), ...listOf(parts).flatMap(readPart)],
    ...(key === 'error' && { isError: true }),
  };
}

/** A transcript, and the records of tools that the provider ran in an earlier conversation. */
export const HOLDS_TEXT = ['audioTranscription', 'executableCode', 'codeExecutionResult', 'toolCall', 'toolResponse'];
const SETTINGS = ['mediaResolution', 'mediaProcessing', 'videoMetadata', 'speechMetadata', 'partMetadata'];

/** A call's id is optional in this API, so it may be empty here. */
export function readPart(given: Fields): Part[] {
  const {
    text,
    thought,
    inlineData,
    functionCall,
    functionResponse,
    thoughtSignature: _,
    ...rest
  } = camelFieldsOf(given);
  if (functionCall) {
    const { id, name, args } = fieldsOf(functionCall);
    const words = typeof text === 'string' && text ? [textPart(text)] : [];
    return [...words, { type: 'call', id: asText(id ?? ''), name: asText(name), arguments: argumentsAsText(args) }];
  }
  if (functionResponse) return [readResult(camelFieldsOf(functionResponse))];
  if (typeof text === 'string') return thought ? reasoningParts(text) : [textPart(text)];
  const { mimeType, data } = camelFieldsOf(inlineData);
  const inlined = partOfBase64(mimeType, data, 'image', 'audio', 'document');
  if (inlined) return [inlined];
  if (inlineData) return [opaquePart('inlineData', given, typeof mimeType === 'string' && typeof data === 'string')];
  // A signature or a setting may have a part to itself.
  return Object.entries(rest)
    .filter(([name]) => !SETTINGS.includes(name))
    .flatMap(([name, value]) =>
      HOLDS_TEXT.includes(name) ? textPartsIn(value) : opaquePart(name, given, name === 'fileData'),
    );
}

/** `nameOf` gives the tool behind a call's id, which a result must repeat. The API refuses an empty text. */
export function writePart(part: Part, nameOf: (callId: string) => string): Fields[] {
  switch (part.type) {
    case 'text':
      return part.text ? [{ text: part.text }] : [];
    case 'medium':
      return [{ inlineData: { mimeType: part.medium.mimeType, data: base64Of(part.medium) } }];
    case 'call':
      return [{ functionCall: { id: part.id, name: part.name, args: argumentsAsObject(part.arguments) } }];
    case 'result': {
      const media = part.parts.filter(({ type }) => type !== 'text').flatMap((inner) => writePart(inner, nameOf));
      const response = { [part.isError ? 'error' : 'output']: textOf(part) };
      const parts = media.length > 0 ? media : undefined;
      return [{ functionResponse: { id: part.callId, name: nameOf(part.callId), response, parts } }];
    }
    case 'opaque':
      return [fieldsOf(part.value)];
    case 'reasoning':
      return [];
  }
}

/** Of several calls in a turn, the first carries the signature. */
export function withSignature(parts: readonly Fields[], thoughtSignature: unknown): Fields[] {
  const first = parts.find(isCall);
  return parts.map((part) => (part === first && !signatureOf(part) ? { ...part, thoughtSignature } : part));
}

export const ECHO_RULES: EchoRules = {
  api: API,
  isCall,
  isSigned: (part) => signatureOf(part) !== undefined,
  asCall(given, { id, arguments: written }) {
    const part = camelFieldsOf(given);
    return { ...part, functionCall: { ...fieldsOf(part.functionCall), id, args: argumentsAsObject(written) } };
  },
  graft: (echoed, changed) => withSignature(changed, echoed.filter(isCall).map(signatureOf).find(Boolean)),
};
