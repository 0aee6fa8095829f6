// How a model that is only code finds its tools and writes its replies.
import { TOOL_NAMES, toolBehind } from '../tools/definitions.js';
import { type Answer, replyWith } from '../wire/answer.js';
import { type Part, resultsOf, textPart } from '../wire/message.js';
import { type ModelRequest, toolNamesIn } from '../wire/request.js';

/** The name by which a tool is offered, if it is. A framework may have put a prefix in front. */
export function offeredAs(request: ModelRequest, tool: string): string | undefined {
  const names = toolNamesIn(request);
  return names.find((name) => name === tool) ?? names.find((name) => toolBehind(name, [tool, ...TOOL_NAMES]) === tool);
}

export function saying(text: string): Answer {
  return { reply: replyWith(textPart(text)) };
}

export function calling(request: ModelRequest, tool: string, args: object, text?: string): Answer {
  const id = `call_${request.messages.flatMap(resultsOf).length + 1}`;
  const call: Part = { type: 'call', id, name: offeredAs(request, tool) ?? tool, arguments: JSON.stringify(args) };
  return { reply: text === undefined ? replyWith(call) : replyWith(textPart(text), call) };
}
