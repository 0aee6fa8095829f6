// The content blocks of the Messages API.

import { z } from 'zod';
import { asText, type Fields, fieldsOf, listOf } from '../../base/fields.js';
import { argumentsAsObject, argumentsAsText } from '../arguments.js';
import type { EchoRules } from '../echo.js';
import { base64Of, isKind, partOfBase64 } from '../media-parts.js';
import { opaquePart, type Part, reasoningParts, textPart } from '../message.js';
import { textPartsIn } from '../structured-text.js';

export const API = 'messages';

export const blocksSchema = z.array(z.looseObject({ type: z.string() }));

export const isThinking = ({ type }: Fields): boolean => type === 'thinking' || type === 'redacted_thinking';

export function blocksIn(content: unknown): Fields[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : listOf(content);
}

function readSource(block: Fields): Part[] {
  const { type: form, media_type: mimeType, data, content } = fieldsOf(block.source);
  if (form === 'text' && typeof data === 'string') return [textPart(data)];
  if (form === 'content') return blocksIn(content).flatMap(readBlock);
  const kind = block.type === 'image' ? 'image' : 'document';
  const inlined = form === 'base64' ? partOfBase64(mimeType, data, kind) : undefined;
  return [inlined ?? opaquePart(block.type, block, form === 'url' || form === 'file')];
}

function readAttachment(block: Fields): Part[] | undefined {
  if (block.type !== 'image' && block.type !== 'document') return undefined;
  return [...textPartsIn([block.title, block.context]), ...readSource(block)];
}

const HOLDS_TEXT = /^(?:search_result|browser_state|tool_reference|mcp_tool_listing|\w+_tool_(?:use|result))$/;
/** The tools that these bring are read with the request's own. */
const HOLDS_NO_TEXT = ['tool_addition', 'tool_removal', 'fallback'];

export function readBlock(block: Fields): Part[] {
  const { type } = block;
  if (type === 'text' && typeof block.text === 'string') return [textPart(block.text)];
  if (isThinking(block)) return reasoningParts(asText(block.thinking));
  if (type === 'tool_use')
    return [
      { type: 'call', id: asText(block.id ?? ''), name: asText(block.name), arguments: argumentsAsText(block.input) },
    ];
  if (type === 'tool_result') {
    const parts = blocksIn(block.content).flatMap(readBlock);
    return [
      { type: 'result', callId: asText(block.tool_use_id), parts, ...(block.is_error === true && { isError: true }) },
    ];
  }
  if (HOLDS_TEXT.test(String(type))) return textPartsIn(block, readAttachment);
  if (type === 'compaction' && block.content) return textPartsIn(block.content);
  if (HOLDS_NO_TEXT.includes(String(type))) return [];
  return readAttachment(block) ?? [opaquePart(type, block, type === 'container_upload' || type === 'compaction')];
}

/** The API refuses a text that is blank, and reasoning without its signature. */
export function writeBlock(part: Part): Fields[] {
  switch (part.type) {
    case 'text':
      return part.text.trim() ? [{ type: 'text', text: part.text }] : [];
    case 'medium': {
      const source = { type: 'base64', media_type: part.medium.mimeType, data: base64Of(part.medium) };
      return [{ type: isKind('image', part.medium) ? 'image' : 'document', source }];
    }
    case 'call':
      return [{ type: 'tool_use', id: part.id, name: part.name, input: argumentsAsObject(part.arguments) }];
    case 'result': {
      const content = part.parts.flatMap(writeBlock);
      return [{ type: 'tool_result', tool_use_id: part.callId, content, is_error: part.isError }];
    }
    case 'opaque':
      return [fieldsOf(part.value)];
    case 'reasoning':
      return [];
  }
}

export const ECHO_RULES: EchoRules = {
  api: API,
  isCall: ({ type }) => type === 'tool_use',
  isSigned: isThinking,
  asCall: (block, call) => ({ ...block, id: call.id, input: argumentsAsObject(call.arguments) }),
  graft: (echoed, changed) => [...echoed.filter(isThinking), ...changed.filter((block) => !isThinking(block))],
};
