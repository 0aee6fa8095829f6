import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { UsageError, unknownChoice } from '../base/errors.js';
import { usualSpellingOf } from '../base/file-argument.js';
import { keysInCommand, REDACTED, withoutSecrets } from '../base/secrets.js';
import type { OwnAgents } from './config/agent.js';
import { configuredAgent } from './config/framework.js';
import { FRAMEWORKS, type Framework } from './table.js';

const COMMAND = 'cmd:';

export function isAdapterPath(name: string): boolean {
  return !name.startsWith(COMMAND) && /\.(?:[cm]?[jt]s|py)$/.test(name);
}

/** Splits at commas. In a command, only a comma that another framework follows does. */
export function splitFrameworks(text: string): string[] {
  const items: string[] = [];
  for (const piece of text.split(',')) {
    const word = piece.trim();
    const stands =
      word === 'all' ||
      word.startsWith(COMMAND) ||
      FRAMEWORKS.some(({ name }) => name === word) ||
      (isAdapterPath(word) && /^\.{0,2}\//.test(word));
    items.push(!stands && items.at(-1)?.trimStart().startsWith(COMMAND) ? `${items.pop()},${piece}` : piece);
  }
  return items.map((item) => item.trim());
}

function adapterAt(path: string): Framework {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new UsageError(`There is no adapter at ${resolve(path)}. "inroad init --adapter ${path}" writes a start`);
  }
  const language = path.endsWith('.py') ? 'python' : 'node';
  return {
    name: usualSpellingOf(path),
    workarounds: [],
    start: { kind: 'module', language, module: pathToFileURL(path) },
  };
}

function commandFramework(command: string): Framework {
  if (!command) throw new UsageError("cmd: needs a command, as in 'cmd:python agent.py'");
  if (command.includes(REDACTED))
    throw new UsageError(
      `The run folder doesn't keep the key in ${COMMAND}${command}. Give --frameworks again, with the key`,
    );
  const name = COMMAND + withoutSecrets(command, keysInCommand(command));
  return { name, workarounds: [], start: { kind: 'command', command, input: 'task-file' } };
}

function frameworksNamed(name: string, agents: OwnAgents): readonly Framework[] {
  const agent = Object.hasOwn(agents, name) ? agents[name] : undefined;
  if (agent) return [configuredAgent(name, agent)];
  if (name.startsWith(COMMAND)) return [commandFramework(name.slice(COMMAND.length).trim())];
  if (isAdapterPath(name)) return [adapterAt(name)];
  const found = FRAMEWORKS.filter((framework) => name === 'all' || framework.name === name);
  if (found.length > 0) return found;
  const others = [...Object.keys(agents), 'all', 'the path of an adapter (.ts, .js, .py)', 'cmd:COMMAND'];
  throw unknownChoice('framework', name, [...FRAMEWORKS.map((candidate) => candidate.name), ...others]);
}

/** Each framework once, in the order named. */
export function selectFrameworks(names: readonly string[], agents: OwnAgents = {}): Framework[] {
  const named = (names.length > 0 ? names : ['']).flatMap((name) => frameworksNamed(name, agents));
  const byName = new Map(named.map((framework) => [framework.name, framework]));
  const commands = new Set(
    names.filter((name) => name.startsWith(COMMAND)).map((name) => name.slice(COMMAND.length).trim()),
  );
  if (commands.size > [...byName.keys()].filter((name) => name.startsWith(COMMAND)).length)
    throw new UsageError(
      'Two commands differ only in a key, which reports leave out. Tell them apart, as with NAME=a and NAME=b',
    );
  return [...byName.values()];
}
