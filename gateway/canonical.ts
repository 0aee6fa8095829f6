// --canonical-requests: a model gets the prompt, the user's message and the tools as inroad gave them to the framework.
// A framework repeats those in each request, and they are replaced there too. All that its loop adds stays.

import { isDeepStrictEqual } from 'node:util';
import { type ToolDefinition, toolBehind } from '../tools/definitions.js';
import type { Reply } from '../wire/answer.js';
import type { AgentRequest } from '../wire/codec.js';
import { withTextInline } from '../wire/inline-part.js';
import { callsOf, type Message, type Part, textOf, textPart } from '../wire/message.js';
import { toolNamesIn } from '../wire/request.js';
import type { ExpectedInput } from './parity/request.js';

function withCallsRenamed(parts: readonly Part[], names: ReadonlyMap<string, string>): Part[] {
  return parts.map((part) => (part.type === 'call' ? { ...part, name: names.get(part.name) ?? part.name } : part));
}

const hasCallAmong = (holder: { parts: readonly Part[] }, names: ReadonlyMap<string, string>): boolean =>
  callsOf(holder).some(({ name }) => names.has(name));

/** Returns a function that rewrites each request of one agent. */
export function canonicalRewriter(
  { systemPrompt, parts }: ExpectedInput,
  tools: readonly ToolDefinition[],
): (request: AgentRequest) => AgentRequest {
  const opening: Message[] = [
    { role: 'system', parts: [textPart(systemPrompt)] },
    { role: 'user', parts: parts.map(withTextInline) },
  ];
  const ourNames = tools.map(({ name }) => name);
  const wordsOf = (messages: readonly Message[]): string[] =>
    messages.map((message) => `${message.role}: ${textOf(message)}`);
  let first: AgentRequest | undefined;

  return (request) => {
    first ??= request;
    const { messages: firstMessages, parameters: firstParameters } = first;
    const renamed = toolNamesIn(first).flatMap((name) => {
      const ours = toolBehind(name, ourNames);
      return ours && ours !== name ? [[name, ours] as const] : [];
    });
    const [toOurs, toTheirs] = [new Map(renamed), new Map(renamed.map(([theirs, ours]) => [ours, theirs]))];
    const repeatsOpening = isDeepStrictEqual(
      wordsOf(request.messages.slice(0, firstMessages.length)),
      wordsOf(firstMessages),
    );
    const history = request.messages
      .slice(repeatsOpening ? firstMessages.length : 0)
      .map((message) =>
        hasCallAmong(message, toOurs)
          ? { role: message.role, parts: withCallsRenamed(message.parts, toOurs) }
          : message,
      );
    // The echo has the provider's own copy of each call, under our name for it.
    const inTheirNames = (reply: Reply): Reply =>
      hasCallAmong(reply, toTheirs)
        ? { ...reply, parts: withCallsRenamed(reply.parts, toTheirs), echo: undefined }
        : reply;
    return {
      ...request,
      messages: repeatsOpening ? [...opening, ...history] : history,
      tools: isDeepStrictEqual(toolNamesIn(request), toolNamesIn(first))
        ? tools.map((definition) => ({ definition: { ...definition } }))
        : request.tools,
      parameters: Object.fromEntries(
        Object.entries(request.parameters).filter(([name, value]) => !isDeepStrictEqual(value, firstParameters[name])),
      ),
      respond: (reply) => request.respond(inTheirNames(reply)),
    };
  };
}
