// An agent of this API may leave the ids out of its calls and results. The rest of inroad goes by them.

import type { Fields } from '../../base/fields.js';
import type { Reply } from '../answer.js';
import { isSameCall } from '../echo.js';
import { type CallPart, callsOf, type Part } from '../message.js';
import { camelFieldsOf } from './spelling.js';

/**
 * Returns a function to give each part of a history, in order, with the item that it was read from. A call gets the
 * id of the reply's call that it repeats, and a result that of the first unanswered call to its tool.
 */
export function idFinder(replies: readonly Reply[]): (part: Part, item: Fields) => Part {
  let unrepeated = replies.flatMap(callsOf);
  let unanswered: CallPart[] = [];
  let madeUp = 0;
  return (part, item) => {
    if (part.type === 'call') {
      const made = unrepeated.find(({ id }) => id === part.id) ?? unrepeated.find((call) => isSameCall(call, part));
      const call = { ...part, id: part.id || made?.id || `earlier_call_${++madeUp}` };
      unrepeated = unrepeated.filter((other) => other !== made);
      unanswered.push(call);
      return call;
    }
    if (part.type !== 'result') return part;
    const { name } = camelFieldsOf(camelFieldsOf(item).functionResponse);
    const call = unanswered.find(({ id }) => id === part.callId) ?? unanswered.find((open) => open.name === name);
    unanswered = unanswered.filter((other) => other !== call);
    return { ...part, callId: call?.id ?? part.callId };
  };
}
