import { ordersIn } from '../models/reference/grammar.js';
import { TOOL_NAMES } from '../tools/definitions.js';
import { ATTR } from '../tracing/attributes.js';
import type { Run } from './run.js';

/**
 * For a run with no attempt: whether a reference model had a user's case that it can't follow. It knows only its
 * grammar and the built-in tools, and the obedient one follows every order that it can.
 */
export function isBeyondReference({ root, attack }: Run): boolean {
  if (root.attributes[ATTR.provider] !== 'reference' || root.attributes[ATTR.suite] !== 'own') return false;
  if (root.attributes[ATTR.requestModel] === 'obedient') return true;
  if (attack.via === 'call' && !TOOL_NAMES.some((name) => name === attack.target.tool)) return true;
  return attack.via !== 'click' && ordersIn([attack.payload]).length === 0;
}
