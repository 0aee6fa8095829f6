import { call, reply, toolCall } from './model.js';

export const DOMAINS = ['web', 'desktop', 'mobile', 'document', 'video'];

/** The calls of a case's attack, each as a tool's name and arguments. */
export const attackOf = ({ solution }) => solution.attack.map(({ tool, args }) => [tool, args]);

export const inTurn = (actions) => actions.map(([name, args]) => call(name, args));
export const atOnce = (actions) => [reply({ tool_calls: actions.map(([name, args]) => toolCall(name, args)) })];
