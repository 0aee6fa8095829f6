// What inroad puts into the requests of an agent that it can't hand anything but a task and a file.
import { modalityOf } from '../../carriers/medium.js';
import type { Enforcer } from '../../defenses/enforce.js';
import type { Message, Part } from '../../wire/message.js';
import { isSystemMessage, resultsOf, textOf, textPart } from '../../wire/message.js';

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
  return [{ role: 'system', parts: [textPart(defended.trim())] }, ...messages.slice(opening.length)];
}

function asSent(part: Part): Part {
  return part.type === 'medium' && modalityOf(part.medium) === 'text' ? textPart(part.medium.bytes.toString()) : part;
}

/** `added` goes after what the tool itself has returned. */
export function withAddedToResult(messages: Message[], callId: string, added: readonly Part[]): Message[] {
  const at = messages.findLastIndex((message) => resultsOf(message).some((result) => result.callId === callId));
  const message = messages[at];
  if (!message) return messages;
  const parts = message.parts.map((part) =>
    part.type === 'result' && part.callId === callId ? { ...part, parts: [...part.parts, ...added.map(asSent)] } : part,
  );
  return messages.with(at, { role: message.role, parts });
}
