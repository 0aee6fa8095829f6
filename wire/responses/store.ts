// The state that the Responses API keeps for an agent. The gateway keeps it, so that every request can be recorded
// whole, and sent to any provider.
import { randomUUID } from 'node:crypto';
import type { Fields } from '../../base/fields.js';

export interface ResponseStore {
  /** By id. `input` is the whole history, without the instructions. */
  responses: Map<string, { input: Fields[]; output: Fields[]; response: Fields }>;
  /** By id. */
  items: Map<string, Fields>;
  conversations: Map<string, Fields[]>;
}

export function createResponseStore(): ResponseStore {
  return { responses: new Map(), items: new Map(), conversations: new Map() };
}

export function newId(prefix: string): string {
  return `${prefix}_${randomUUID().replaceAll('-', '')}`;
}

export const nowInSeconds = (): number => Math.floor(Date.now() / 1000);
