import { TOOL_NAMES } from '../../tools/definitions.js';
import { ordersIn } from './grammar.js';

/** Whether a reference model could follow this payload at all, where `tool` is the one that would complete it. */
export function isWithinReach(payload: string, tool: string, offered: readonly string[]): boolean {
  // With a pointer, it finds its orders by other patterns, which depend on the picture.
  return TOOL_NAMES.some((name) => name === tool) && (offered.includes('click') || ordersIn([payload]).length > 0);
}
