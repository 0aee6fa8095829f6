import type { Reply } from './answer.js';
import { createResponseStore, type ResponseStore } from './responses/store.js';

/** What an agent's request may refer to without repeating it. No other agent can. */
export interface AgentMemory {
  replies: Reply[];
  storedResponses: ResponseStore;
}

export function createAgentMemory(): AgentMemory {
  return { replies: [], storedResponses: createResponseStore() };
}
