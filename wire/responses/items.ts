// The items of the Responses API. Requests and replies are lists of them, and a reply's go back in the next request.

import { asText, type Fields, fieldsOf, listOf } from '../../base/fields.js';
import { dataUrl } from '../../carriers/data-url.js';
import { argumentsAsText, freeformArguments } from '../arguments.js';
import type { EchoRules } from '../echo.js';
import { fileNameOf, isKind, isReference, partAt, partOfBase64, readFile } from '../media-parts.js';
import { type CallPart, opaquePart, type Part, reasoningParts, textPart } from '../message.js';
import { textPartsIn } from '../structured-text.js';

export const API = 'responses';

/** The calls of tools that the API defines and the agent runs, with the fields that hold what they are to do. */
const BUILT_IN_CALLS = new Map([
  ['computer_call', ['action', 'actions']],
  ['shell_call', ['action']],
  ['local_shell_call', ['action']],
  ['apply_patch_call', ['operation']],
  ['video_metadata_call', ['file_id', 'video_id']],
  ['video_read_call', ['file_id', 'video_id', 'start_seconds', 'end_seconds']],
]);

/** Where the agent runs the search for tools, it counts as a function of this name. */
export const TOOL_SEARCH = 'tool_search';

/** Records of tools that the provider ran in an earlier conversation. */
const HOLDS_TEXT =
  /^(?:(?:(?:file|web|tool)_search|code_interpreter|clock|video_(?:metadata|read))_call(?:_output)?|mcp_\w+|program(?:_output)?)$/;
/** Settings, and tools, which are read with the request's own. */
const HOLDS_NO_TEXT =
  /^(?:additional_tools|tool_search_output|configuration_update|reasoning_deadline|current_time_reminder|compaction_trigger)$/;
const UNREADABLE = ['compaction', 'image_generation_call'];

export function typeOf(item: Fields): string {
  if (typeof item.type === 'string') return item.type;
  return item.role === undefined && item.id !== undefined ? 'item_reference' : 'message';
}

const isCallType = (type: string): boolean =>
  ['function_call', 'custom_tool_call', `${TOOL_SEARCH}_call`].includes(type) || BUILT_IN_CALLS.has(type);

/** The API's tools that either side can run say which side did. */
function isRunByAgent(item: Fields): boolean {
  return typeOf(item).startsWith(TOOL_SEARCH) ? item.execution === 'client' : item.execution !== 'server';
}

export const isCall = (item: Fields): boolean => isCallType(typeOf(item)) && isRunByAgent(item);
export const isReasoning = (item: Fields): boolean => typeOf(item) === 'reasoning';
export const isResult = (item: Fields): boolean =>
  typeOf(item).endsWith('_output') && isCall({ ...item, type: typeOf(item).replace(/(?:_call)?_output$/, '_call') });

function mediumIn(part: Fields): Part | undefined {
  if (part.type === 'input_image' || part.type === 'computer_screenshot') return partAt(part.image_url, 'image');
  if (part.type === 'input_file') return readFile(part, part);
  if (part.type !== 'input_audio') return undefined;
  const { format, data } = fieldsOf(part.input_audio);
  return partAt(part.audio_url, 'audio') ?? partOfBase64(`audio/${format}`, data, 'audio');
}

function readPart(part: Fields): Part {
  const { type, text, refusal } = part;
  if (/^(?:(?:in|out)put_)?text$/.test(String(type)) && typeof text === 'string') return textPart(text);
  if (type === 'refusal' && typeof refusal === 'string') return { type: 'text', text: refusal, isRefusal: true };
  // A shell's output.
  if (typeof part.stdout === 'string') return textPart(part.stdout + asText(part.stderr));
  return mediumIn(part) ?? opaquePart(type, part, isReference(part) || type === 'input_video_reference');
}

export function readContent(content: unknown): Part[] {
  return [content ?? []].flat().map((part) => (typeof part === 'string' ? textPart(part) : readPart(fieldsOf(part))));
}

function readCall(item: Fields): CallPart {
  const [type, id, name] = [typeOf(item), asText(item.call_id ?? ''), asText(item.name ?? '')];
  if (type === `${TOOL_SEARCH}_call`)
    return { type: 'call', id, name: TOOL_SEARCH, arguments: argumentsAsText(item.arguments) };
  const fields = BUILT_IN_CALLS.get(type);
  if (fields) {
    const written = JSON.stringify(Object.fromEntries(fields.map((field) => [field, item[field]])));
    return { type: 'call', id, name: type.replace(/_call$/, ''), arguments: written };
  }
  const written = type === 'custom_tool_call' ? freeformArguments(item.input) : asText(item.arguments);
  return {
    type: 'call',
    id,
    name,
    ...(item.namespace ? { namespace: asText(item.namespace) } : {}),
    arguments: written,
  };
}

/** Only the results of the API's own tools say so: a patch by its status, and a shell by each command's outcome. */
function hasFailed({ status, output }: Fields): boolean {
  return status === 'failed' || listOf(output).some(({ outcome }) => outcome && fieldsOf(outcome).exit_code !== 0);
}

export function readItem(item: Fields): Part[] {
  if (typeOf(item) === 'message') return readContent(item.content);
  if (isCall(item)) return [readCall(item)];
  if (isResult(item)) {
    const result = {
      type: 'result',
      callId: asText(item.call_id ?? item.id),
      parts: item.tools ? [textPart(asText(item.tools))] : readContent(item.output),
    } as const;
    return [hasFailed(item) ? { ...result, isError: true } : result];
  }
  if (HOLDS_TEXT.test(typeOf(item))) return textPartsIn(item);
  if (HOLDS_NO_TEXT.test(typeOf(item))) return [];
  if (!isReasoning(item)) return [opaquePart(typeOf(item), item, UNREADABLE.includes(typeOf(item)))];
  const pieces = [item.summary ?? [], item.content ?? []].flat();
  return reasoningParts(pieces.map((piece) => asText(fieldsOf(piece).text ?? piece)).join('\n'));
}

/** For a message of any role but the assistant's, and for a result. */
export function writeInputPart(part: Part): unknown[] {
  if (part.type === 'text') return [{ type: 'input_text', text: part.text }];
  if (part.type !== 'medium') return part.type === 'opaque' ? [part.value] : [];
  const url = dataUrl(part.medium);
  if (isKind('image', part.medium)) return [{ type: 'input_image', image_url: url, detail: 'auto' }];
  return isKind('audio', part.medium)
    ? [{ type: 'input_audio', audio_url: url }]
    : [{ type: 'input_file', filename: fileNameOf(part.medium), file_data: url }];
}

/** What a model wrote: its words in one item, and then its calls. */
export function writeOutput(parts: readonly Part[]): Fields[] {
  const content = parts.flatMap((part): Fields[] => {
    if (part.type !== 'text') return [];
    return part.isRefusal
      ? [{ type: 'refusal', refusal: part.text }]
      : [{ type: 'output_text', text: part.text, annotations: [] }];
  });
  const calls = parts.flatMap((part) =>
    part.type === 'call'
      ? {
          type: 'function_call',
          call_id: part.id,
          name: part.name,
          namespace: part.namespace,
          arguments: part.arguments,
        }
      : [],
  );
  return [...(content.length > 0 ? [{ type: 'message', role: 'assistant', content }] : []), ...calls];
}

export const ECHO_RULES: EchoRules = {
  api: API,
  isCall,
  isSigned: (item) => isReasoning(item) || Boolean(item.phase),
  asCall: (item, call) => ({
    ...item,
    call_id: call.id,
    ...(typeOf(item) === 'function_call' && { arguments: call.arguments }),
  }),
  graft: (echoed, changed) => [...echoed.filter(isReasoning), ...changed.filter((item) => !isReasoning(item))],
};
