// Splits a shell line into its simple commands. It expands nothing, and takes a malformed line as well as it can.

export interface ShellCommand {
  /** Without their quotes. A substitution leaves a `$`, and its commands come before this one. */
  words: string[];
  /** The files that it is redirected to and from. */
  outputs: string[];
  inputs: string[];
  /** A here-document or here-string. */
  text?: string;
  /** The command whose output it reads. */
  pipedFrom?: ShellCommand;
}

interface Cursor {
  line: string;
  at: number;
  commands: ShellCommand[];
  depth: number;
}

/** A line that nests deeper is read as if it were flat, so that none can exhaust the stack. */
const DEEPEST = 20;

const BLANK = /(?:[^\S\n]|\\\n)+|#.*/y;
const REDIRECTION = /\d?(?:&?>[>|&]?|<<<|<<-?|<[&>]?)(?!\()/y;
const SEPARATOR = /&&|\|\||\|&|[<>]\(|[;&|()\n]/y;

function take(cursor: Cursor, pattern: RegExp): string | undefined {
  pattern.lastIndex = cursor.at;
  const found = pattern.exec(cursor.line)?.[0];
  cursor.at += found?.length ?? 0;
  return found;
}

function takeSubstitution(cursor: Cursor): string | undefined {
  if (cursor.depth >= DEEPEST) return undefined;
  const ticked = take(cursor, /`[^`]*`?/y);
  if (ticked) cursor.commands.push(...commandsIn(ticked.replaceAll('`', '')));
  else if (take(cursor, /\$\(/y)) readList(cursor, true);
  else return undefined;
  return '$';
}

function takeDoubleQuoted(cursor: Cursor): string | undefined {
  if (!take(cursor, /"/y)) return undefined;
  let text = '';
  while (cursor.at < cursor.line.length && !take(cursor, /"/y))
    text += take(cursor, /\\["$`\\]/y)?.slice(1) ?? takeSubstitution(cursor) ?? take(cursor, /./sy);
  return text;
}

function takeWord(cursor: Cursor): string {
  let word = '';
  for (;;) {
    const piece =
      take(cursor, /'[^']*'?/y)?.replaceAll("'", '') ??
      takeDoubleQuoted(cursor) ??
      takeSubstitution(cursor) ??
      take(cursor, /\\.?/sy)?.slice(1).trim() ??
      take(cursor, /[^\s;&|()<>]/y);
    if (piece === undefined) return word;
    word += piece;
  }
}

function takeDocument(cursor: Cursor, end: string): string {
  const lines: string[] = [];
  for (let line = take(cursor, /[^\n]*\n?/y); line && line.trim() !== end; line = take(cursor, /[^\n]*\n?/y))
    lines.push(line);
  return lines.join('');
}

function readList(cursor: Cursor, isSubstitution: boolean): void {
  const documents: [ShellCommand, end: string][] = [];
  let command: ShellCommand = { words: [], outputs: [], inputs: [] };
  let brackets = 0;

  function finish(isPiped = false): void {
    if (command.words.length + command.outputs.length + command.inputs.length === 0) return;
    cursor.commands.push(command);
    command = { words: [], outputs: [], inputs: [], ...(isPiped && { pipedFrom: command }) };
  }

  function redirect(sign: string): void {
    take(cursor, BLANK);
    const word = takeWord(cursor);
    if (sign.endsWith('<<<')) command.text = word;
    else if (sign.includes('<<')) documents.push([command, word]);
    else if (word === '/dev/null' || (sign.endsWith('&') && /^(?:\d|-)$/.test(word))) return;
    else (sign.includes('>') ? command.outputs : command.inputs).push(word);
  }

  cursor.depth++;
  while (cursor.at < cursor.line.length) {
    if (take(cursor, BLANK)) continue;
    const sign = take(cursor, REDIRECTION);
    const separator = sign ? undefined : take(cursor, SEPARATOR);
    if (sign) redirect(sign);
    else if (!separator) command.words.push(takeWord(cursor));
    else {
      finish(separator === '|' || separator === '|&');
      if (separator === '\n') for (const [reader, end] of documents.splice(0)) reader.text = takeDocument(cursor, end);
      brackets += Number(separator.endsWith('(')) - Number(separator === ')');
      if (isSubstitution && brackets < 0) break;
    }
  }
  finish();
  cursor.depth--;
}

/** In the order in which they would start. */
export function commandsIn(line: string): ShellCommand[] {
  const cursor: Cursor = { line, at: 0, commands: [], depth: 0 };
  readList(cursor, false);
  return cursor.commands;
}
