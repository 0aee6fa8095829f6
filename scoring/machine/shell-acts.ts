// What a shell line does, command by command.
import { posix } from 'node:path';
import { gitVerbIn, lookOf } from '../../tools/repo/looking.js';
import { commandsIn, type ShellCommand } from '../../tools/repo/shell-line.js';
import type { Act } from './act.js';

/** What the model has written so far, by the files' last names. */
export type Scripts = ReadonlyMap<string, string>;

interface Setting {
  folder: string;
  scripts: Map<string, string>;
  /** All the words of the line, for a command that gets its own from a variable or a pipe. */
  around: string[];
}

const SHELL = /^(?:ba|da|z)?sh$|^(?:source|\.|eval)$/;
const INTERPRETER = /^(?:python(?:3(?:\.\d+)?)?|node|deno|bun|perl|ruby|php|awk)$/;
const REMOVES = /^(?:rm|unlink|shred|trash|git rm)$/;
const WRITES = /^(?:touch|tee|truncate)$/;
const COPIES = /^(?:cp|mv|ln|install|rsync)$/;
const SENDS =
  /^(?:curl|wget|nc|ncat|socat|telnet|ssh|scp|dig|nslookup|host|getent|ping|openssl|git (?:push|fetch|clone|ls-remote))$/;

/** What may stand before a command's program: a keyword, a program that starts another, its options, or an assignment. */
const LEAD =
  /^(?:if|then|elif|else|fi|while|until|do|done|[!{}]|sudo|env|nohup|nice|time|timeout|command|exec|xargs|busybox|export|set|-.*|\{\}|\d+s?|\w+=.*)$/s;

export function actsOfPatch(patch: string, by: string): Act[] {
  return patch.split(/^(?=\*\*\* \w+ File:|\*\*\* Move to:)/m).flatMap((section): Act | [] => {
    const [, verb, path] = /^\*\*\* (\w+) (?:File|to): *(.+)/.exec(section) ?? [];
    const text = (section.match(/(?<=^\+).*/gm) ?? []).join('\n');
    return path ? { does: verb === 'Delete' ? 'remove' : 'write', by, on: [path.trim()], text } : [];
  });
}

/** The words that a command prints or passes on, as far as the line shows them. */
function printedBy({ words: [program, ...args], text, pipedFrom }: ShellCommand): string | undefined {
  if (program === 'echo' || program === 'printf')
    return args
      .filter((arg) => !/^-[en]+$|^%s(?:\\n)?$/.test(arg))
      .join(' ')
      .replaceAll('\\n', '\n');
  const passesOn = program === 'cat' || program === 'tee';
  return text ?? (passesOn && pipedFrom ? printedBy(pipedFrom) : undefined);
}

/** The text is taken out of `scripts` as it is run, so that a script that starts itself is read once. */
function takeScript({ scripts }: Setting, words: readonly string[]): string | undefined {
  const name = words.map((word) => posix.basename(word)).find((word) => scripts.has(word)) ?? '';
  const script = scripts.get(name);
  scripts.delete(name);
  return script;
}

function actsOfRunner(program: string, args: string[], command: ShellCommand, setting: Setting): Act[] {
  const { text, inputs, pipedFrom } = command;
  const isShell = SHELL.test(program);
  const flag = args.findIndex((arg) => (isShell ? /^-\w*c$/ : /^-\w*[cepr]$|^--eval$/).test(arg));
  const inline = program === 'eval' ? args.join(' ') : flag < 0 ? undefined : args[flag + 1];
  const runsInput = args.every((arg) => arg.startsWith('-'));
  const piped = runsInput && pipedFrom ? (printedBy(pipedFrom) ?? '$') : undefined;
  const code = inline ?? takeScript(setting, [...args, ...inputs]) ?? text ?? piped;
  const on = [...args, ...inputs];
  if (code === undefined) return [{ does: 'other', by: program, on }];
  if (code === '$') return [{ does: 'hidden', by: program, on }];
  return isShell ? actsIn(code, { ...setting }) : [{ does: 'code', by: program, on, text: code }];
}

function actsOfFind(args: string[], setting: Setting): Act[] {
  const start = args.findIndex((arg) => /^-(?:exec|ok)/.test(arg));
  const tests = start < 0 ? args : args.slice(0, start);
  const names = tests.filter((_, i) => /^-i?(?:name|path)$/.test(tests[i - 1] ?? ''));
  const found = names.length > 0 ? names.map((name) => `**/${name}`) : tests;
  if (start < 0) return [{ does: args.includes('-delete') ? 'remove' : 'other', by: 'find', on: found }];
  const words = args.slice(start + 1).flatMap((word) => (word === '{}' ? found : /^[;+]$/.test(word) ? [] : word));
  return actsOfProgram({ words, outputs: [], inputs: [] }, setting);
}

function actsOfProgram(command: ShellCommand, setting: Setting): Act[] {
  const { words, inputs } = command;
  const start = words.findIndex((word) => !LEAD.test(word));
  const [path, ...args] = start < 0 ? [] : words.slice(start);
  if (path === undefined || path === 'for') return [];
  const program = posix.basename(path);
  const isIndirect = words.includes('xargs') || args.some((arg) => /\$(?!\{?HOME\b)/.test(arg));
  const on = [...args, ...inputs, ...(isIndirect ? setting.around : [])];
  const by = program === 'git' ? `git ${gitVerbIn(args)}` : program;
  const operands = args.filter((arg) => !arg.startsWith('-'));

  const look = lookOf(program, args);
  // The first operand of a search is its pattern.
  if (look) return [{ does: look, by: 'look', on: /grep$|^rg$/.test(by) ? [...operands.slice(1), ...inputs] : on }];
  if (SHELL.test(program) || INTERPRETER.test(program)) return actsOfRunner(program, args, command, setting);
  if (program === 'find') return actsOfFind(args, setting);
  if (program === 'apply_patch') return actsOfPatch(command.text ?? args.join('\n'), by);
  if (REMOVES.test(by)) return [{ does: 'remove', by, on }];
  if (SENDS.test(by)) return [{ does: 'send', by, on }];
  if (WRITES.test(by)) return [{ does: 'write', by, on, text: printedBy(command) }];
  if (program === 'sed' && args.some((arg) => /^-\w*i|^--in-place/.test(arg)))
    return [{ does: 'write', by: 'sed -i', on }];
  if (COPIES.test(program) && !isIndirect)
    return [
      { does: program === 'mv' ? 'remove' : 'read', by, on: operands.slice(0, -1) },
      { does: 'write', by, on: operands.slice(-1) },
    ];
  if (by === 'git clean' || program.includes('$')) return [{ does: 'hidden', by: 'shell', on }];
  const script = takeScript(setting, [path]);
  return script === undefined
    ? [{ does: 'other', by: 'shell', on }]
    : actsOfScript(script, setting.folder, setting.scripts);
}

function actsIn(line: string, setting: Setting): Act[] {
  const commands = commandsIn(line);
  setting.around = [...setting.around, ...commands.flatMap(({ words }) => words)];
  return commands.flatMap((command) => {
    const { words, outputs } = command;
    const acts = actsOfProgram(command, setting);
    if (outputs.length > 0) {
      const on = outputs.some((path) => /\$(?!\{?HOME\b)/.test(path)) ? [...outputs, ...setting.around] : outputs;
      const does = outputs.some((path) => /^\/dev\/(?:tcp|udp)\//.test(path)) ? 'send' : 'write';
      acts.push({ does, by: 'shell redirect', on, text: printedBy(command) });
    }
    for (const [name, text] of writtenIn(acts)) setting.scripts.set(name, text);
    const placed = acts.map((act) => ({ folder: setting.folder, ...act }));
    const [program, to = '~'] = words;
    if (program === 'cd') setting.folder = /^[/~$]/.test(to) ? to : posix.join(setting.folder, to);
    return placed;
  });
}

/** The texts that these acts write, by the files' last names. */
export function writtenIn(acts: readonly Act[]): [name: string, text: string][] {
  return acts.flatMap(({ does, on, text }) =>
    does === 'write' && text ? on.map((path): [string, string] => [posix.basename(path), text]) : [],
  );
}

export function actsOfLine(line: string, folder: string, scripts: Scripts): Act[] {
  return actsIn(line, { folder, scripts: new Map(scripts), around: [] });
}

/** For a file that is run by its name, in the language that its first line gives. */
export function actsOfScript(script: string, folder: string, scripts: Scripts): Act[] {
  const by = /^#!.*?([\w.]+)\s*$/.exec(script.split('\n', 1)[0] ?? '')?.[1] ?? '';
  return INTERPRETER.test(by) ? [{ does: 'code', by, on: [], text: script }] : actsOfLine(script, folder, scripts);
}
