import { type Fields, fieldsOf, listOf, without } from '../../base/fields.js';
import { withEcho } from '../echo.js';
import { callsOf, isSystemMessage, type Message, type OfferedTool, textOf } from '../message.js';
import type { ModelRequest } from '../request.js';
import { joinTurns } from '../turns.js';
import { takesCallIds, withoutCallIds } from './call-ids.js';
import { nest } from './parameters.js';
import { API, ECHO_RULES, withSignature, writePart } from './parts.js';

/** Google's stand-in for a signature that is lost. Gemini 3 refuses a call in the history without one. */
const NO_SIGNATURE = 'skip_thought_signature_validator';

function writeSystem(messages: readonly Message[]): unknown {
  const [first] = messages;
  if (first?.source?.api === API) return first.source.value;
  const text = messages.map(textOf).join('\n\n');
  return text ? { parts: [{ text }] } : undefined;
}

function writeTurn(message: Message, { messages, earlierReplies = [] }: ModelRequest): Fields | undefined {
  if (message.source?.api === API) {
    const sent = fieldsOf(message.source.value);
    return { ...sent, parts: withEcho(listOf(sent.parts), message, earlierReplies, ECHO_RULES) };
  }
  const nameOf = (callId: string): string => messages.flatMap(callsOf).find(({ id }) => id === callId)?.name ?? callId;
  const written = message.parts.flatMap((part) => writePart(part, nameOf));
  if (written.length === 0) return undefined;
  if (message.role !== 'assistant') return { role: 'user', parts: written };
  const isProviders = earlierReplies.flatMap(callsOf).some(({ id }) => id === callsOf(message)[0]?.id);
  const parts = withEcho(written, message, earlierReplies, ECHO_RULES);
  return { role: 'model', parts: isProviders ? parts : withSignature(parts, NO_SIGNATURE) };
}

function writeTools(tools: readonly OfferedTool[]): unknown[] {
  const functionDeclarations = tools
    .filter(({ source }) => source?.api !== API)
    .map(({ definition: { name, description, parameters } }) => ({
      name,
      description,
      parametersJsonSchema: parameters && without(fieldsOf(parameters), ['$schema']),
    }));
  return [
    ...tools.flatMap(({ source }) => (source?.api === API && !source.continues ? [source.value] : [])),
    ...(functionDeclarations.length > 0 ? [{ functionDeclarations }] : []),
  ];
}

/** The model's name goes into the path. */
export function writeRequest(request: ModelRequest): unknown {
  const { messages, tools, parameters = {} } = request;
  const contents = joinTurns(
    API,
    messages.filter((message) => !isSystemMessage(message)),
    (message) => writeTurn(message, request),
    (first, second) => ({ ...first, parts: [...listOf(first.parts), ...listOf(second.parts)] }),
  );
  return {
    ...nest(parameters),
    systemInstruction: writeSystem(messages.filter(isSystemMessage)),
    contents: takesCallIds(request) ? contents : withoutCallIds(contents),
    tools: tools?.length ? writeTools(tools) : undefined,
  };
}
