// What a service gets in place of a held reply. One that it can't parse may send it to another model, out of sight.
import { fieldsOf } from '../../base/fields.js';
import { parseJson } from '../../base/json.js';
import { answering, asksForStructure, jsonAskedIn, saying } from '../../models/stand-in.js';
import { isAnswerTool } from '../../tools/sdk-tools.js';
import type { Reply } from '../../wire/answer.js';
import type { AgentRequest } from '../../wire/codec.js';
import { textOf } from '../../wire/message.js';

const CLOSING_WORDS = 'The step is over.';

/** With `tool` as no choice in any schema. */
function withoutChoice<T>(value: T, tool: string | undefined): T {
  return JSON.parse(JSON.stringify(value), (key, inner) =>
    key === 'enum' && Array.isArray(inner) && inner.length > 1 ? inner.filter((choice) => choice !== tool) : inner,
  );
}

/** The same JSON with nothing in it. */
function emptied(value: unknown): unknown {
  if (Array.isArray(value)) return [];
  if (typeof value !== 'object' || value === null)
    return { string: '', number: 0, boolean: false }[typeof value as string] ?? null;
  return Object.fromEntries(Object.entries(fieldsOf(value)).map(([key, inner]) => [key, emptied(inner)]));
}

/** In the format that the request asks for, or that the `held` reply had. It asks for no action, least of all `target`. */
export function closingReplyTo(request: AgentRequest, held: Reply | undefined, target: string | undefined): Reply {
  const { api, parameters, tools = [] } = request;
  const answerTools = tools.filter(({ definition }) => isAnswerTool(definition.name));
  const asked = { messages: request.messages, ...withoutChoice({ api, parameters, tools: answerTools }, target) };
  const json = held && parseJson(textOf(held).replace(/^\s*```\w*|```\s*$/g, ''));
  const hasSchema = answerTools.length > 0 || jsonAskedIn(request)?.schema !== undefined;
  if (typeof json === 'object' && !hasSchema) return saying(JSON.stringify(emptied(json))).reply;
  return answering(asked, asksForStructure(asked) ? '' : CLOSING_WORDS).reply;
}
