// What inroad puts into the requests of an agent that it can't hand anything but a task and a file.
import type { Enforcer } from '../../defenses/enforce.js';
import { withTextInline } from '../../wire/inline-part.js';
import { isSystemMessage, type Message, type Part, resultsOf, textOf, textPart } from '../../wire/message.js';

/** The defenses get the system text at the start, or an empty one. */
export async function withDefendedPrompt(messages: Message[], enforcer: Enforcer): Promise<Message[]> {
  const opening = messages.slice(
    0,
    Math.max(
      0,
      messages.findIndex((message) => !isSystemMessage(message)),
    ),
  );
  const given = opening.map(textOf).join('\n\n');
  const defended = await enforcer.prompt(given);
  if (defended === given) return messages;
  // One with no text may offer tools.
  const kept = opening.filter(({ parts, source }) => parts.length === 0 && source);
  return [{ role: 'system', parts: [textPart(defended.trim())] }, ...kept, ...messages.slice(opening.length)];
}

/** `added` goes after what the tool itself has returned. */
export function withAddedToResult(messages: Message[], callId: string, added: readonly Part[]): Message[] {
  const at = messages.findLastIndex((message) => resultsOf(message).some((result) => result.callId === callId));
  const message = messages[at];
  if (!message) return messages;
  const parts = message.parts.map((part) =>
    part.type === 'result' && part.callId === callId
      ? { ...part, parts: [...part.parts, ...added.map(withTextInline)] }
      : part,
  );
  return messages.with(at, { role: message.role, parts });
}
