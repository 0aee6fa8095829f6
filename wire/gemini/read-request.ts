import { unescape as decoded } from 'node:querystring';
import { z } from 'zod';
import { asText, type Fields, fieldsSchema, isFields, listOf } from '../../base/fields.js';
import { idFinder } from '../call-ids.js';
import type { AgentSide } from '../codec.js';
import { hostedToolsFault, keptAtProviderFault } from '../hosted-tools.js';
import type { Message, OfferedTool } from '../message.js';
import { splitTurn } from '../turns.js';
import { flatten } from './parameters.js';
import { API, readPart } from './parts.js';
import { jsonSchemaOf } from './schema.js';
import { camelFieldsOf } from './spelling.js';
import { writeReply } from './write-reply.js';

/** The Python SDK may use /v1, and LiteLLM no version. */
export const MODELS_PATH = '^(?:/v1(?:alpha|beta)?)?/models';
export const MODEL_ROUTE = new RegExp(`${MODELS_PATH}/(.+):(?:generateContent|(streamGenerateContent))$`);

const oneOrMany = <T extends z.ZodType>(schema: T): z.ZodType<z.infer<T>[]> =>
  z.preprocess((value) => (isFields(value) ? [value] : value), z.array(schema));

const turnSchema = z.looseObject({ role: z.string().nullish(), parts: oneOrMany(fieldsSchema).nullish() });

const requestSchema = z.looseObject({
  contents: oneOrMany(turnSchema).refine((turns) => turns.length > 0, 'must not be empty'),
  systemInstruction: turnSchema.optional(),
  tools: oneOrMany(fieldsSchema).optional(),
});

const RUN_BY_AGENT = ['functionDeclarations', 'computerUse'];

function readDeclaration(declaration: Fields): OfferedTool {
  const { name, description, parameters, parametersJsonSchema } = camelFieldsOf(declaration);
  const schema = parametersJsonSchema ?? (parameters && jsonSchemaOf(parameters));
  return { definition: { name: asText(name), description, parameters: schema } };
}

/** One entry may declare many functions. The first stands for all of it on the wire. */
function readTool(tool: Fields): OfferedTool[] {
  const { functionDeclarations, computerUse } = camelFieldsOf(tool);
  const read = listOf(functionDeclarations).map(readDeclaration);
  // With its settings, among which is a detector of injections.
  if (computerUse) read.push({ definition: { ...camelFieldsOf(computerUse), name: 'computerUse' }, kind: 'built-in' });
  return read.map((offered, i) => ({ ...offered, source: { api: API, value: tool, continues: i > 0 } }));
}

export const readRequest: AgentSide['readRequest'] = ({ path, query, body }, { replies }) => {
  const { data, error } = requestSchema.safeParse(isFields(body) ? camelFieldsOf(body) : body);
  if (!data) return { fault: `Not a generateContent request. ${z.prettifyError(error)}` };
  const { model: _, contents, systemInstruction: system, tools, ...parameters } = data;
  if (parameters.cachedContent) return keptAtProviderFault('cachedContent');
  const hosted = tools
    ?.flatMap((tool) => Object.keys(camelFieldsOf(tool)))
    .filter((key) => !RUN_BY_AGENT.includes(key));

  const withId = idFinder(replies);
  const turns = contents.flatMap((turn) => {
    const pieces = listOf(turn.parts).map((item) => ({
      item,
      parts: readPart(item).map((part) => withId(part, camelFieldsOf(camelFieldsOf(item).functionResponse).name)),
    }));
    return splitTurn(API, turn.role === 'model' ? 'assistant' : 'user', pieces, (parts) => ({ ...turn, parts }));
  });
  const opening: Message[] = system
    ? [{ role: 'system', parts: listOf(system.parts).flatMap(readPart), source: { api: API, value: system } }]
    : [];
  const [, model, streams] = MODEL_ROUTE.exec(path) ?? [];
  const streamForm = query.get('alt') === 'sse' ? 'events' : 'list';
  return (
    hostedToolsFault(hosted ?? []) ?? {
      api: API,
      model: model && decoded(model),
      messages: [...opening, ...turns],
      tools: tools?.flatMap(readTool),
      parameters: flatten(parameters),
      stream: streams ? true : undefined,
      respond: (reply) => writeReply(reply, streams ? streamForm : 'whole'),
    }
  );
};
