import { without } from '../../base/fields.js';
import { dataUrl } from '../../carriers/data-url.js';
import { isPlainText } from '../../carriers/medium.js';
import { inlinePartOf } from '../inline-part.js';
import { fileNameOf, isKind } from '../media-parts.js';
import { callsOf, type Message, type OfferedTool, type Part, resultsOf } from '../message.js';
import type { ModelRequest } from '../request.js';
import { API, chatPart } from './content.js';
import { withEcho } from './echo.js';
import type { ChatMessage } from './message-schema.js';

function writePart(part: Part): unknown {
  if (part.type === 'text') return chatPart({ type: 'text', text: part.text });
  if (part.type !== 'medium') return part.type === 'opaque' && part.value;
  return isKind('document', part.medium) && !isPlainText(part.medium)
    ? { type: 'file', file: { filename: fileNameOf(part.medium), file_data: dataUrl(part.medium) } }
    : chatPart(inlinePartOf(part.medium));
}

/** One text goes as a string, which every chat template takes. */
function writeContent(parts: readonly Part[]): unknown {
  const content = parts.filter(({ type }) => type === 'text' || type === 'medium' || type === 'opaque');
  const [first] = content;
  if (!first) return null;
  if (first.type === 'text' && content.length === 1) return first.text;
  return content.map(writePart);
}

/** Each result needs a message of its own. */
function writeMessage(message: Message): unknown[] {
  const { role, parts, source } = message;
  if (source?.api === API) return [source.value];
  const results = resultsOf(message).map((result) => ({
    role: 'tool',
    tool_call_id: result.callId,
    content: writeContent(result.parts) ?? '',
  }));
  if (results.length > 0 && results.length === parts.length) return results;
  const calls = callsOf(message).map(({ id, name, arguments: written }) => ({
    id,
    type: 'function',
    function: { name, arguments: written },
  }));
  return [...results, { role, content: writeContent(parts), ...(calls.length > 0 && { tool_calls: calls }) }];
}

function writeTool({ definition, source }: OfferedTool): unknown {
  return source?.api === API ? source.value : { type: 'function', function: definition };
}

export function writeRequest(
  { messages, tools, parameters, earlierReplies = [] }: ModelRequest,
  model: string,
): unknown {
  return {
    // vLLM refuses an empty list of tools, and a choice among none.
    ...(tools?.length ? parameters : without(parameters ?? {}, ['tool_choice', 'parallel_tool_calls'])),
    model,
    messages: messages.flatMap(writeMessage).map((message) => withEcho(message as ChatMessage, earlierReplies)),
    tools: tools?.length ? tools.map(writeTool) : undefined,
  };
}
