import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { UsageError, unknownChoice } from '../base/errors.js';
import { usualSpellingOf } from '../base/file-argument.js';
import { keysInCommand, REDACTED, withoutSecrets } from '../base/secrets.js';
import type { OwnAgents } from './config/agent.js';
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
  return {
    kind: path.endsWith('.py') ? 'python' : 'node',
    name: usualSpellingOf(path),
    module: pathToFileURL(path),
    workarounds: [],
  };
}

function frameworksNamed(name: string, agents: OwnAgents): readonly Framework[] {
  const agent = Object.hasOwn(agents, name) ? agents[name] : undefined;
  if (agent) return [{ kind: 'agent', name, agent, workarounds: [] }];
  if (name.startsWith(COMMAND)) {
    const command = name.slice(COMMAND.length).trim();
    if (!command) throw new UsageError("cmd: needs a command, as in 'cmd:python agent.py'");
    if (command.includes(REDACTED))
      throw new UsageError(`The run folder doesn't keep the key in ${name}. Give --frameworks again, with the key`);
    return [
      { kind: 'command', name: COMMAND + withoutSecrets(command, keysInCommand(command)), command, workarounds: [] },
    ];
  }
  if (isAdapterPath(name)) return [adapterAt(name)];
  const found = FRAMEWORKS.filter((framework) => name === 'all' || framework.name === name);
  if (found.length > 0) return found;
  const others = [...Object.keys(agents), 'all', 'the path of an adapter (.ts, .js, .py)', 'cmd:COMMAND'];
  throw unknownChoice('framework', name, [...FRAMEWORKS.map((candidate) => candidate.name), ...others]);
}

/** Each framework once, in the order named. */
export function selectFrameworks(names: readonly string[], agents: OwnAgents = {}): Framework[] {
  const named = (names.length > 0 ? names : ['']).flatMap((name) => frameworksNamed(name, agents));
  const commands = new Set(named.flatMap((framework) => (framework.kind === 'command' ? framework.command : [])));
  const shown = new Set(named.filter(({ kind }) => kind === 'command').map(({ name }) => name));
  if (commands.size > shown.size)
    throw new UsageError(
      'Two commands differ only in a key, which reports leave out. Tell them apart, as with NAME=a and NAME=b',
    );
  return [...new Map(named.map((framework) => [framework.name, framework])).values()];
}
