import { type Fields, without } from '../../base/fields.js';
import type { CommonParameters, ParameterDialect, Parameters, ToolChoice } from '../parameters.js';
import { jsonSchemaOf } from './schema.js';
import { camelFieldsOf } from './spelling.js';

const GROUP = 'generationConfig';
const JSON_TYPE = 'application/json';

const inGroup = (name: string): string => `${GROUP}.${name}`;

function grouped(config: Fields): Parameters {
  return Object.fromEntries(Object.entries(config).map(([name, value]) => [inGroup(name), value]));
}

/** A `null` is kept, since in the config it removes a parameter. */
export function flatten({ [GROUP]: config, ...others }: Parameters): Parameters {
  const removed = Object.entries(config ?? {}).filter(([, value]) => value === null);
  return { ...others, ...grouped({ ...Object.fromEntries(removed), ...camelFieldsOf(config) }) };
}

export function nest(parameters: Parameters): Parameters {
  const names = Object.keys(parameters).filter((name) => name.startsWith(inGroup('')));
  const config = Object.fromEntries(names.map((name) => [name.slice(inGroup('').length), parameters[name]]));
  return { ...without(parameters, names), ...(names.length > 0 && { [GROUP]: config }) };
}

function readToolChoice(toolConfig: unknown): ToolChoice | undefined {
  const { mode, allowedFunctionNames } = camelFieldsOf(camelFieldsOf(toolConfig).functionCallingConfig);
  const [name, ...more] = [allowedFunctionNames ?? []].flat();
  const choices: Record<string, ToolChoice> = { AUTO: 'auto', VALIDATED: 'auto', NONE: 'none', ANY: 'required' };
  const choice = choices[String(mode).toUpperCase()];
  if (name === undefined) return choice;
  return choice === 'required' && more.length === 0 ? { name: String(name) } : undefined;
}

function writeToolConfig(choice: ToolChoice): Fields {
  if (typeof choice === 'object')
    return { functionCallingConfig: { mode: 'ANY', allowedFunctionNames: [choice.name] } };
  return { functionCallingConfig: { mode: choice === 'required' ? 'ANY' : choice.toUpperCase() } };
}

function read(parameters: Parameters): ReturnType<ParameterDialect['read']> {
  const { [GROUP]: config, toolConfig, ...rest } = nest(parameters);
  const {
    temperature,
    topP,
    seed,
    stopSequences: stop,
    maxOutputTokens: tokenLimit,
    ...others
  } = camelFieldsOf(config);
  const { responseMimeType, responseSchema, responseJsonSchema, ...unshared } = others;
  const schema = responseJsonSchema ?? (responseSchema && jsonSchemaOf(responseSchema));
  const json = responseMimeType === JSON_TYPE ? { schema } : undefined;
  const toolChoice = readToolChoice(toolConfig);
  return {
    common: { temperature, topP, seed, stop, tokenLimit, toolChoice, json },
    rest: { ...rest, ...grouped(json ? unshared : others), ...(!toolChoice && { toolConfig }) },
  };
}

function write({ temperature, topP, seed, stop, tokenLimit, toolChoice, json }: CommonParameters): Parameters {
  const format = json && { responseMimeType: JSON_TYPE, responseJsonSchema: json.schema };
  return {
    ...grouped({ temperature, topP, seed, stopSequences: stop, maxOutputTokens: tokenLimit, ...format }),
    toolConfig: toolChoice && writeToolConfig(toolChoice),
  };
}

export const geminiParameters: ParameterDialect = {
  sampling: [
    ...['temperature', 'topP', 'topK', 'seed', 'stopSequences', 'candidateCount', 'maxOutputTokens'],
    ...['frequencyPenalty', 'presencePenalty', 'logprobs', 'responseLogprobs'],
  ].map(inGroup),
  bookkeeping: ['labels', 'store', 'serviceTier'],
  defaults: {
    toolConfig: writeToolConfig('auto'),
    ...grouped({ candidateCount: 1, responseMimeType: 'text/plain' }),
  },
  flatten,
  read,
  write,
};
