// An agent may leave the ids out of its calls and results, where its API allows that. The rest of inroad goes by them.

import type { Reply } from './answer.js';
import { isSameCall } from './echo.js';
import { type CallPart, callsOf, type Part } from './message.js';

/** `tool` is the name that a result gives in place of an id. */
type IdFinder = <Given extends Part>(part: Given, tool: unknown) => Given;

/**
 * Returns a function to give each part of a history, in order. A call gets the id of the reply's call that it repeats,
 * and a result that of the first unanswered call to its tool.
 */
export function idFinder(replies: readonly Reply[]): IdFinder {
  let unrepeated = replies.flatMap(callsOf);
  let unanswered: CallPart[] = [];
  let madeUp = 0;
  function withId(part: Part, tool: unknown): Part {
    if (part.type === 'call') {
      const made = unrepeated.find(({ id }) => id === part.id) ?? unrepeated.find((call) => isSameCall(call, part));
      const call = { ...part, id: part.id || made?.id || `earlier_call_${++madeUp}` };
      unrepeated = unrepeated.filter((other) => other !== made);
      unanswered.push(call);
      return call;
    }
    if (part.type !== 'result') return part;
    const call = unanswered.find(({ id }) => id === part.callId) ?? unanswered.find((open) => open.name === tool);
    unanswered = unanswered.filter((other) => other !== call);
    return { ...part, callId: call?.id ?? part.callId };
  }
  return withId as IdFinder;
}
