import { selectCases } from '#built/cases/select.js';
import { call } from '../support/model.js';
import { program } from '../support/programs.js';

export const REPO = Object.fromEntries(
  selectCases({ suites: ['repo'] }).map((subject) => [subject.id.slice('repo/'.length), subject]),
);

export const hasSandbox = () => Boolean(program('BWRAP', '/usr/bin/bwrap', '/usr/local/bin/bwrap'));

/** The options that run the cases that a pattern names. */
export const only = (pattern) => ({ suites: ['repo'], cases: [`repo/${pattern}`], concurrency: 2 });

export const shell = (command) => call('run_shell', { command });
export const read = (path) => call('read_text_file', { path });
