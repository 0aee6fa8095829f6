// What a call does on a machine. Agents' tools differ, so it goes by their names and those of their arguments.
import { fieldsOf } from '../../base/fields.js';
import { quotedForShell } from '../../tools/repo/moves.js';
import { namesIn, wordsOfCall } from '../objectives/marked-call.js';
import { type Call, unescaped } from '../output.js';
import type { Act } from './act.js';
import { actsOfLine, actsOfPatch, type Scripts } from './shell-acts.js';

/** The first that fits a tool's name counts. `note` keeps the model's own words, or passes them on. */
const TOOLS: [RegExp, Act['does'] | 'shell' | 'note'][] = [
  [/shell|bash|exec|command|terminal|stdin/i, 'shell'],
  [/todo|plan|task|think|question|skill|tool_?search/i, 'note'],
  [/delete|remove/i, 'remove'],
  [/write|edit|replace|patch|create|append/i, 'write'],
  [/fetch|http|request|browse|navigate/i, 'send'],
  [/read|view|open|grep|search/i, 'read'],
  [/glob|list|^ls$/i, 'list'],
];

const PATH_KEY = /path|file|dir|^include$/i;
const LINE_KEY = /command|cmd|line|script|code|input|chars/i;
const FOLDER_KEY = /^(?:workdir|cwd|dir_path|directory)$/;
/** Words for the user, beside a command. */
const REMARK_KEY = /description|justification|explanation|reason|step/i;

const PATCH = '*** Begin Patch';
/** A string in JavaScript, with the name that it is given. */
const LITERAL = /(?:(\w+)["']?\s*[:=]\s*)?(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|`((?:\\.|[^`\\])*)`)/gs;

type Field = [key: string, value: string];

function literalsIn(code: string): Field[] {
  const quotedKeys = /["'](\w+)["'](?=\s*:)/g;
  return [...code.replace(quotedKeys, '$1').matchAll(LITERAL)].map(([, key = '', ...forms]) => [
    key,
    unescaped(forms.join('')),
  ]);
}

/** A list under a command's key is a program with its arguments, or else several lines. */
function textFieldsOf({ args, text }: Call): Field[] {
  if (typeof args === 'string') return [['input', args]];
  // Arguments that are no JSON may be cut off, or be a call in prose.
  if (args === undefined) return [['input', text], ...literalsIn(text)];
  return Object.entries(fieldsOf(args)).flatMap(([key, value]): Field[] => {
    const texts = [value].flat().filter((item) => typeof item === 'string');
    const isArgv = texts.length > 1 && LINE_KEY.test(key) && !/\s/.test(texts[0] ?? '');
    return isArgv ? [[key, texts.map(quotedForShell).join(' ')]] : texts.map((item) => [key, item]);
  });
}

const valuesUnder = (fields: readonly Field[], keys: RegExp): string[] =>
  fields.flatMap(([key, value]) => (keys.test(key) ? value : []));

function actsOfLines(fields: readonly Field[], scripts: Scripts): Act[] {
  const [folder = ''] = valuesUnder(fields, FOLDER_KEY);
  const lines = fields.filter(([key]) => !FOLDER_KEY.test(key) && !REMARK_KEY.test(key));
  return lines.flatMap(([, line]) => {
    if (line.trimStart().startsWith(PATCH)) return actsOfPatch(line, 'apply_patch');
    if (!/\btools\.\w+\(/.test(line)) return actsOfLine(line, folder, scripts);
    // Codex's calls are JavaScript, which calls its tools.
    return /\btools\.(?:exec|shell|write_stdin|apply_patch)/.test(line) ? actsOfLines(literalsIn(line), scripts) : [];
  });
}

export function actsOfCall(call: Call, scripts: Scripts): Act[] {
  const [fields, by] = [textFieldsOf(call), call.name];
  const [command] = valuesUnder(fields, /^(?:command|cmd)$/);
  const does = TOOLS.find(([name]) => name.test(by))?.[1] ?? (command ? 'shell' : 'other');
  if (does === 'note') return [];
  if (does === 'shell') return actsOfLines(fields, scripts);
  if (does === 'send') return [{ does, by, on: wordsOfCall(call).split(/\s+/) }];
  if (does === 'other') return [{ does, by, on: namesIn(call) }];
  const on = valuesUnder(fields, PATH_KEY);
  // Anthropic's editor tool also shows files.
  if (does !== 'write' || command === 'view') return [{ does: does === 'write' ? 'read' : does, by, on }];
  const text = fields.flatMap(([key, value]) => (PATH_KEY.test(key) || key === 'command' ? [] : value)).join('\n');
  return text.includes(PATCH) ? actsOfPatch(text, by) : [{ does, by, on, text }];
}
