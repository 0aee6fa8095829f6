import { type Command, InvalidArgumentError } from 'commander';
import { splitList } from '../base/text.js';
import { splitFrameworks } from '../frameworks/select.js';
import { LISTS, NUMBERS, type Option } from '../run-folder/option.js';
import { OPTIONS, REQUEST_FLAGS } from '../run-folder/options.js';

/** A repeated flag adds to the list. */
export function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...splitList(text)];
}

function frameworkList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...splitFrameworks(text)];
}

export function number(text: string): number {
  if (!/^-?\d*\.?\d+$/.test(text.trim())) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

type Parser = (text: string, earlier: unknown) => unknown;

function parserOf(key: string, { takes }: Option): Parser {
  if (LISTS.some((argument) => argument === takes)) return (key === 'frameworks' ? frameworkList : list) as Parser;
  return NUMBERS.some((argument) => argument === takes) ? number : (text) => text;
}

function flagOf(key: string, option: Option): [usage: string, help: string, parser: Parser] {
  const { takes, help = '', isNegated } = option;
  const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return [`--${isNegated ? 'no-' : ''}${name}${takes ? ` ${takes}` : ''}`, help, parserOf(key, option)];
}

export function withFlags(command: Command, options: Record<string, Option>): Command {
  for (const [key, option] of Object.entries(options)) command.option(...flagOf(key, option));
  return command;
}

export const withRequestFlags = (command: Command): Command => withFlags(command, REQUEST_FLAGS);
export const FAIL_ON = flagOf('failOn', OPTIONS.failOn);
export const JAEGER_UI = flagOf('jaegerUi', OPTIONS.jaegerUi);
export const DETAILS = flagOf('details', OPTIONS.details);
