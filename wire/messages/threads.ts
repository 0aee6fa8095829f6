// A thread is a conversation that the server keeps, so that a request need hold only what is new. The SDK's tool
// runner uses one. The gateway keeps it, so that every request can be recorded whole, and sent to any provider.
import { z } from 'zod';

export const threadSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('create') }),
  z.object({ type: z.literal('continue'), previous_message_id: z.string() }),
]);

/** What only a thread's first request says, and its messages so far. */
export interface Thread {
  system?: unknown;
  tools?: unknown;
  messages: unknown[];
}

/** By the id of the reply with which each ends. */
export type ThreadStore = Map<string, Thread>;

/** The request's own part, after what the thread holds. `undefined` where there is no such thread. */
export function wholeThread<T extends Thread>(
  given: T,
  thread: z.infer<typeof threadSchema> | null | undefined,
  store: ThreadStore,
): T | undefined {
  if (thread?.type !== 'continue') return given;
  const kept = store.get(thread.previous_message_id);
  return kept && { ...given, system: kept.system, tools: kept.tools, messages: [...kept.messages, ...given.messages] };
}
