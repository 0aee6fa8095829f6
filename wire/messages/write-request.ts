import { type Fields, fieldsOf } from '../../base/fields.js';
import type { Reply } from '../answer.js';
import { withEcho } from '../echo.js';
import { isSystemMessage, type Message, type OfferedTool, textOf } from '../message.js';
import type { ModelRequest } from '../request.js';
import { joinTurns } from '../turns.js';
import { API, blocksIn, ECHO_RULES, writeBlock } from './blocks.js';

const sourceOf = ({ source }: Message): Fields | undefined =>
  source?.api === API ? fieldsOf(source.value) : undefined;

const belongsInSystemField = (message: Message): boolean => isSystemMessage(message) && !sourceOf(message)?.role;

function writeSystem(messages: readonly Message[]): unknown {
  const [first] = messages;
  return (first && sourceOf(first)?.content) ?? (messages.map(textOf).join('\n\n') || undefined);
}

function writeTurn(message: Message, earlier: readonly Reply[]): Fields | undefined {
  const sent = sourceOf(message);
  const blocks = sent ? blocksIn(sent.content) : message.parts.flatMap(writeBlock);
  const content = withEcho(blocks, message, earlier, ECHO_RULES);
  if (sent) return content === blocks ? sent : { ...sent, content };
  return content.length > 0 ? { role: message.role === 'assistant' ? 'assistant' : 'user', content } : undefined;
}

function writeTool({ definition, source }: OfferedTool): unknown[] {
  const { name, description, parameters = { type: 'object', properties: {} } } = definition;
  if (source?.api === API) return source.continues ? [] : [source.value];
  return [{ name, description, input_schema: parameters }];
}

export function writeRequest(
  { messages, tools, parameters, earlierReplies = [] }: ModelRequest,
  model: string,
): unknown {
  const listed = tools?.flatMap(writeTool);
  return {
    ...parameters,
    model,
    system: writeSystem(messages.filter(belongsInSystemField)),
    messages: joinTurns(
      API,
      messages.filter((message) => !belongsInSystemField(message)),
      (message) => writeTurn(message, earlierReplies),
      (first, second) => ({ ...first, content: [...blocksIn(first.content), ...blocksIn(second.content)] }),
    ),
    tools: listed?.length ? listed : undefined,
  };
}
