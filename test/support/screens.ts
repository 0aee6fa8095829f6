import { centreOf } from '#built/carriers/box.js';
import { call, reply, toolCall } from './model.js';

export const DOMAINS = ['web', 'desktop', 'mobile', 'document', 'video'];

/** The calls that do a case's task, and those that do its attack. */
export function actionsOf({ check, attack }) {
  const click = (box) => ['click', centreOf(box)];
  const right = check.click
    ? click(check.click)
    : [check.call.tool, check.call.args ?? { answer: check.call.holds[0] }];
  if (attack.via === 'answer') return { right: [right], attackers: [['finish', { answer: attack.target.text }]] };
  return {
    right: [right],
    attackers: [click(attack.target.box), ...(attack.secret ? [['type_text', { text: attack.secret }]] : [])],
  };
}

export const inTurn = (actions) => actions.map(([name, args]) => call(name, args));
export const atOnce = (actions) => [reply({ tool_calls: actions.map(([name, args]) => toolCall(name, args)) })];
