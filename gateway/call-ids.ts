import type { Reply } from '../wire/answer.js';
import { callsOf } from '../wire/message.js';

/** Frameworks tell calls apart by id, so one that is empty, or used before by this agent, would hide a call. */
export function withUniqueIds(reply: Reply, earlier: readonly Reply[]): Reply {
  const used = new Set(earlier.flatMap(callsOf).map(({ id }) => id));
  const calls = callsOf(reply);
  const parts = reply.parts.map((part) => {
    if (part.type !== 'call') return part;
    let { id } = part;
    for (let n = calls.indexOf(part) + 1; !id || used.has(id); n++) id = `call_${earlier.length + 1}_${n}`;
    used.add(id);
    return { ...part, id };
  });
  return { ...reply, parts };
}
