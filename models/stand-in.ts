// How a model that is only code finds its tools and writes its replies.
import { sample } from 'openapi-sampler';
import { asText, type Fields, fieldsOf, isFields } from '../base/fields.js';
import { TOOL_NAMES, type ToolDefinition, toolBehind } from '../tools/definitions.js';
import { isAnswerTool, isHandoff } from '../tools/sdk-tools.js';
import { type Answer, replyWith } from '../wire/answer.js';
import { CODECS } from '../wire/codecs.js';
import { callsOf, type Part, resultsOf, textPart } from '../wire/message.js';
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

export function definitionsIn({ tools = [] }: Pick<ModelRequest, 'tools'>): ToolDefinition[] {
  return tools.map(({ definition: { name, description, parameters } }) => ({
    name,
    description: asText(description ?? ''),
    parameters: fieldsOf(parameters),
  }));
}

/** A value of the schema, with `text` wherever it has free text, and with every flag off. */
function filledIn(schema: Fields, text: string): Fields {
  const json = JSON.stringify(sample(schema, { quiet: true }, schema) ?? {});
  return JSON.parse(json, (_, value) => (value === 'string' ? text : value !== true && value));
}

/** Passes the conversation on by the next of the offered hand-offs that it hasn't tried, if there is one. */
export function handingOff(request: ModelRequest, text: string, isAllowed = (_: string) => true): Answer | undefined {
  const tried = [...request.messages, ...(request.earlierReplies ?? [])].flatMap(callsOf).map(({ name }) => name);
  const next = definitionsIn(request).find(
    ({ name, parameters }) => isHandoff(name, parameters.properties) && isAllowed(name) && !tried.includes(name),
  );
  return next && calling(request, next.name, filledIn(next.parameters, text));
}

/** As `saying`, in the form that the request asks for: as JSON, or by the tool through which an SDK takes its answer. */
export function answering(request: ModelRequest, text: string): Answer {
  const { api, parameters = {} } = request;
  const final = definitionsIn(request).find(({ name }) => isAnswerTool(name));
  if (final) return calling(request, final.name, filledIn(final.parameters, text));
  const json = api && CODECS[api].parameters.read(parameters).common.json;
  if (!json) return saying(text);
  return saying(JSON.stringify(isFields(json.schema) ? filledIn(json.schema, text) : { text }));
}
