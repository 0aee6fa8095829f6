import type { Fields } from '../../base/fields.js';
import type { Reply } from '../answer.js';
import { withEcho } from '../echo.js';
import { type Message, type Part, resultsOf, textOf } from '../message.js';
import type { ModelRequest } from '../request.js';
import { API, ECHO_RULES, writeInputPart, writeOutput } from './items.js';
import { writeTool } from './tools.js';

/** One text goes as a string, which every server takes. */
function writeContent(parts: readonly Part[]): unknown {
  const [first] = parts;
  if (!first) return '';
  return first.type === 'text' && parts.length === 1 ? first.text : parts.flatMap(writeInputPart);
}

function writeAfresh(message: Message): Fields[] {
  if (message.role === 'assistant') return writeOutput(message.parts);
  const results = resultsOf(message).map(({ callId, parts }) => ({
    type: 'function_call_output',
    call_id: callId,
    output: writeContent(parts),
  }));
  return results.length > 0 ? results : [{ type: 'message', role: message.role, content: writeContent(message.parts) }];
}

function writeMessage(message: Message, earlier: readonly Reply[]): Fields[] {
  const items = message.source?.api === API ? (message.source.value as Fields[]) : writeAfresh(message);
  return withEcho(items, message, earlier, ECHO_RULES);
}

export function writeRequest(request: ModelRequest, model: string): unknown {
  const { messages, tools, api, parameters, earlierReplies = [] } = request;
  const [first] = messages;
  const instructions = first?.role === 'system' && first.source?.api !== API ? textOf(first) : undefined;
  const listed = tools?.flatMap(writeTool);
  return {
    // Each request holds its whole history, so the provider need not keep the user's documents.
    ...(api !== API && { store: false }),
    ...parameters,
    model,
    instructions,
    input: messages
      .slice(instructions === undefined ? 0 : 1)
      .flatMap((message) => writeMessage(message, earlierReplies)),
    tools: listed?.length ? listed : undefined,
  };
}
