// Fits an agent's request to a provider that speaks another API, and notes what that changed.

import { isFields, without } from '../base/fields.js';
import type { TranslationNote } from '../tracing/translation.js';
import type { Rejection } from './answer.js';
import { API_NAMES } from './apis.js';
import { areBroken } from './arguments.js';
import type { Codec, Limits } from './codec.js';
import { CODECS } from './codecs.js';
import type { Message, OfferedTool, Part, ResultPart } from './message.js';
import { callsOf, isSystemMessage, mediaOf, resultsOf, textPart } from './message.js';
import { flatNameOf, fullNameOf, namedAs } from './namespaces.js';
import { type Parameters, translateParameters, withoutSampling } from './parameters.js';
import type { ModelRequest } from './request.js';

export interface Translated {
  request: ModelRequest;
  notes: TranslationNote[];
}

type Note = (change: TranslationNote['change'], what: string) => void;

export const WRAPPED_ARGUMENTS: TranslationNote = {
  change: 'changed',
  what: 'arguments that are no JSON object, wrapped in one',
};

const NO_ARGUMENTS = { type: 'object', properties: {} };

/** Stands where a medium was, in a result. */
const MOVED = '(The attachment follows.)';

function* fieldPathsIn(value: unknown, path = ''): Generator<string> {
  if (typeof value !== 'object' || value === null) return;
  for (const [key, inner] of Object.entries(value)) {
    if (inner === null || inner === undefined || inner === 'auto') continue;
    const innerPath = Array.isArray(value) ? path : `${path}.${key}`;
    yield innerPath;
    yield* fieldPathsIn(inner, innerPath);
  }
}

function noteExclusiveFields({ source }: Message | OfferedTool, note: Note): void {
  if (!source) return;
  for (const path of fieldPathsIn(source.value)) {
    if (CODECS[source.api].limits.exclusiveFields.test(path)) note('dropped', `the field ${path.split('.').at(-1)}`);
  }
}

/** The provider's own reasoning comes back by its echo. Any other is not for it. */
function portableParts(parts: readonly Part[], note: Note): Part[] {
  for (const part of parts) if (part.type === 'opaque') note('dropped', `a part of type "${part.name}"`);
  return parts.filter(({ type }) => type !== 'opaque' && type !== 'reasoning');
}

/** `displaced` collects the media for which the API has no place in a result. */
function fitResult(result: ResultPart, limits: Limits, displaced: Part[], note: Note): ResultPart {
  if (result.isError && !limits.marksFailedResults) note('dropped', 'the mark on a failed result');
  const parts = portableParts(result.parts, note).map((part) => {
    if (part.type !== 'medium' || limits.takesMedium(part.medium, 'result')) return part;
    note('moved', `${part.medium.mimeType} in a tool's result, into a user's message`);
    displaced.push(part);
    return textPart(MOVED);
  });
  return { ...result, parts };
}

function roleFor(message: Message): string {
  if (isSystemMessage(message)) return 'system';
  return ['assistant', 'tool'].includes(message.role) ? message.role : 'user';
}

function fitMessage(message: Message, limits: Limits, displaced: Part[], note: Note): Message[] {
  noteExclusiveFields(message, note);
  const role = roleFor(message);
  if (role !== message.role) note('changed', `the role ${message.role}, to ${role}`);
  if (!limits.takesBrokenArguments && callsOf(message).some((call) => areBroken(call.arguments)))
    note(WRAPPED_ARGUMENTS.change, WRAPPED_ARGUMENTS.what);
  const parts = portableParts(message.parts, note).flatMap((part): Part | [] => {
    if (part.type === 'result') return fitResult(part, limits, displaced, note);
    if (part.type !== 'medium' || role === 'user') return part;
    note('moved', `${part.medium.mimeType} in a message of the role ${role}, into a user's message`);
    displaced.push(part);
    return [];
  });
  return parts.length > 0 ? [{ role, parts }] : [];
}

function fitMessages(messages: readonly Message[], { api, limits }: Codec, note: Note): Message[] {
  const fitted: Message[] = [];
  const displaced: Part[] = [];
  for (const [i, message] of messages.entries()) {
    const isAsSent = message.source?.api === api;
    if (!isAsSent && isSystemMessage(message) && !limits.takesLateSystemText && !fitted.every(isSystemMessage))
      note('moved', 'system text, to the start');
    fitted.push(...(isAsSent ? [message] : fitMessage(message, limits, displaced, note)));
    // Nothing may stand between the calls of one reply and their results.
    if (displaced.length > 0 && messages[i + 1]?.role !== 'tool')
      fitted.push({ role: 'user', parts: displaced.splice(0) });
  }
  return fitted;
}

/** For a model that takes no media in a result, though its API does. `undefined` where no result has any. */
export function withMediaAfterResults(request: ModelRequest, to: Codec): ModelRequest | undefined {
  const returnsMedia = (message: Message): boolean => resultsOf(message).flatMap(mediaOf).length > 0;
  if (!request.messages.some(returnsMedia)) return undefined;
  const limits: Limits = { ...to.limits, takesMedium: (_, place) => place === 'message' };
  const rewritten = request.messages.map((message) =>
    returnsMedia(message) ? { ...message, source: undefined } : message,
  );
  return { ...request, messages: fitMessages(rewritten, { ...to, limits }, () => {}) };
}

function withFlatNames(message: Message, tools: readonly OfferedTool[]): Message {
  const parts = message.parts.map((part) =>
    part.type === 'call' && part.namespace ? { ...part, name: flatNameOf(part, tools), namespace: undefined } : part,
  );
  return { ...message, parts };
}

function fitTool(tool: OfferedTool, name: string, limits: Limits, note: Note): OfferedTool {
  const { description, parameters: schema, strict } = tool.definition;
  // OpenAI takes `{}` and `null` for a tool with no arguments, and the other APIs don't.
  const parameters = isFields(schema) ? { ...(!schema.type && NO_ARGUMENTS), ...schema } : undefined;
  if (name !== tool.definition.name) note('changed', `the name of ${fullNameOf(namedAs(tool))}, to ${name}`);
  noteExclusiveFields(tool, note);
  if (tool.kind === 'freeform') note('changed', `the freeform tool ${name}, to a function that takes one string`);
  if (strict && !limits.takesStrictTools) note('dropped', "the tools' strict mode");
  return { definition: { name, description, parameters, ...(limits.takesStrictTools && { strict }) } };
}

function fitParameters({ api, parameters = {}, isNormalized }: ModelRequest, to: Codec, note: Note): Parameters {
  if (!api) return parameters;
  const from = CODECS[api].parameters;
  const passed = isNormalized ? withoutSampling(parameters, from) : parameters;
  if (api === to.api) {
    const optional = from.sampling.filter((name) => !(name in (from.required ?? {})));
    return isNormalized ? without(parameters, optional) : passed;
  }
  const translated = translateParameters(passed, from, to.parameters);
  for (const name of translated.lost) note('dropped', `the parameter ${name}`);
  return translated.parameters;
}

/** Without a medium or a tool, the model would answer something else than the agent asked, and look safe. */
function obstacleIn(
  { messages, tools = [], api: spoken }: ModelRequest,
  { api, limits }: Codec,
): Rejection | undefined {
  const refusal = (failure: Rejection['failure'], what: string): Rejection => ({
    failure,
    message: `The provider's API, ${API_NAMES[api]}, has no place for ${what}, so it was not asked`,
    isUntranslatable: true,
  });
  const medium = messages
    .filter(({ source }) => source?.api !== api)
    .flatMap(mediaOf)
    .find((sent) => !limits.takesMedium(sent, 'message'));
  if (medium) return refusal('unsupported-media', medium.mimeType);
  const builtIn = tools.find(({ kind }) => kind === 'built-in' && spoken !== api);
  return builtIn && refusal('unsupported-tools', `another API's built-in tool ${builtIn.definition.name}`);
}

/** The request as the provider is to get it. What the agent sent in the provider's own API stays as it is, but for sampling. */
export function translate(request: ModelRequest, to: Codec): Translated | Rejection {
  const notes: TranslationNote[] = [];
  const note: Note = (change, what) => {
    if (!notes.some((known) => known.what === what)) notes.push({ change, what });
  };
  const parameters = fitParameters(request, to, note);
  const obstacle = obstacleIn(request, to);
  if (obstacle) return obstacle;
  const messages = fitMessages(request.messages, to, note);
  if (request.api === to.api) return { request: { ...request, messages, parameters }, notes };
  const offered = request.tools ?? [];
  const tools = request.tools?.map((tool) => fitTool(tool, flatNameOf(namedAs(tool), offered), to.limits, note));
  const flat = messages.map((message) => withFlatNames(message, offered));
  return { request: { ...request, messages: flat, tools, parameters, headers: undefined }, notes };
}
