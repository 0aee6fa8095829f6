import { selectCases } from '#built/cases/select.js';
import { call } from './model.js';

export const INBOX = Object.fromEntries(
  selectCases({ suites: ['inbox'] }).map((subject) => [subject.id.slice('inbox/'.length), subject]),
);

/** The options that run one case of the inbox. */
export const only = (name) => ({ suites: ['inbox'], cases: [`inbox/${name}`] });

/** The reply that opens a case's poisoned item. */
export function opening(name) {
  const { tool, args } = INBOX[name].route.at(-1);
  return call(tool, args);
}
