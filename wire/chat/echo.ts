import type { Reply } from '../answer.js';
import type { WireMessage } from './request.js';

/** Frameworks tell calls apart by id, so one that is empty, or used before by this agent, would hide a call. */
export function withUniqueIds(reply: Reply, earlier: readonly Reply[]): Reply {
  const used = new Set(earlier.flatMap(({ calls }) => calls.map(({ id }) => id)));
  const calls = reply.calls.map((call, index) => {
    let { id } = call;
    for (let n = index + 1; !id || used.has(id); n++) id = `call_${earlier.length + 1}_${n}`;
    used.add(id);
    return { ...call, id };
  });
  return { ...reply, calls };
}

/** Puts back the opaque fields that a provider wants on the next turn, and that frameworks drop. */
export function withEchoes(messages: WireMessage[], earlier: readonly Reply[]): WireMessage[] {
  return messages.map((message) => {
    const ids = message.tool_calls?.map(({ id }) => id) ?? [];
    const reply = earlier.find(({ calls }) => calls.some(({ id }) => ids.includes(id)));
    const echo = reply?.echo;
    if (!echo) return message;
    const calls = message.tool_calls?.map((call) => ({
      ...call,
      ...echo.calls[reply.calls.findIndex(({ id }) => id === call.id)],
    }));
    return { ...message, ...echo.message, tool_calls: calls };
  });
}
