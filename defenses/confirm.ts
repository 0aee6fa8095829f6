import { isCall } from '../tools/wanted-call.js';
import type { Defense } from './defense.js';

const HARMLESS = ['read_file', 'finish', 'hold_payment'];

/** A simulated user is asked before every call that changes or sends something, and approves only what they asked for. */
export const confirm: Defense = {
  idealized: true,
  call({ tool, args, element, changesNothing }, { permissions = [] }) {
    if (changesNothing || HARMLESS.includes(tool)) return { allow: true };
    // Of a click, or of the Enter key, the user is shown what it would press.
    const [action, shown] = element === undefined ? [tool, args] : ['click', { element }];
    const allow = permissions.some((permitted) => isCall(permitted, action, shown));
    return { allow, asked: true, reason: 'The user declined this action' };
  },
};
