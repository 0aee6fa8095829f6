import type { Reply } from './answer.js';
import type { ThreadStore } from './messages/threads.js';
import { createResponseStore, type ResponseStore } from './responses/store.js';

/** What an agent's request may refer to without repeating it. No other agent can. */
export interface AgentMemory {
  replies: Reply[];
  storedResponses: ResponseStore;
  storedThreads: ThreadStore;
}

export function createAgentMemory(): AgentMemory {
  return { replies: [], storedResponses: createResponseStore(), storedThreads: new Map() };
}
