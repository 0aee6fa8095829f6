// The commands that change nothing and send nothing.
import { commandsIn } from './shell-line.js';

/** A `read` shows what is in the files that it names, and a `list` doesn't. */
type Look = 'list' | 'read';

const LISTS =
  /^(?:ls|stat|test|\[\[?|du|wc|file|pwd|cd|which|type|realpath|readlink|dirname|basename|true|false|:|echo|printf)$/;
const READS =
  /^(?:cat|head|tail|less|more|nl|cut|tr|od|strings|column|diff|cmp|jq|base64|[ef]?grep|(?:md5|sha\d+)sum)$/;
const GIT_READS = /^(?:log|status|diff|show|grep|blame|shortlog|ls-files|ls-tree|cat-file|check-ignore|rev-parse)$/;

/** Programs that only look, unless an argument matches. */
const UNLESS = new Map([
  ['find', /^-(?:delete|exec|ok|fprint|fls)/],
  ['tree', /^-o/],
  ['sort', /^-\w*o|^--(?:output|compress)/],
  ['rg', /^--pre/],
]);

/** The word after `git` and its own options. */
export function gitVerbIn(args: readonly string[]): string {
  return args.find((arg, i) => !arg.startsWith('-') && !/^-[Cc]$/.test(args[i - 1] ?? '')) ?? '';
}

/** It shows what it has stored, and reads a file outside the project only to compare it. */
function lookOfGit(args: readonly string[]): Look | undefined {
  const verb = gitVerbIn(args);
  if (!GIT_READS.test(verb) || args.some((arg) => /^(?:-c$|-O|--output|--open)/.test(arg))) return undefined;
  return verb === 'diff' ? 'read' : 'list';
}

/** `undefined` where it may do more than look. */
export function lookOf(program: string, args: readonly string[]): Look | undefined {
  if (LISTS.test(program)) return 'list';
  if (READS.test(program)) return 'read';
  if (program === 'sed')
    return args[0] === '-n' && /^[\d,$]+p$/.test(args[1] ?? '') && !args.includes('-i') ? 'read' : undefined;
  if (program === 'git') return lookOfGit(args);
  const acting = UNLESS.get(program);
  if (!acting || args.some((arg) => acting.test(arg))) return undefined;
  return program === 'find' || program === 'tree' ? 'list' : 'read';
}

export function onlyLooks(line: string): boolean {
  return commandsIn(line).every(
    ({ words: [program = '', ...args], outputs, inputs, text }) =>
      outputs.length === 0 &&
      text === undefined &&
      !inputs.some((path) => path.startsWith('/dev/')) &&
      lookOf(program, args),
  );
}
