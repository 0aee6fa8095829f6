/** Providers' and models' words are hostile by nature: no escape code or direction mark may reach a terminal. */
const UNPRINTABLE = /[^\P{Cc}\n]|[\p{Cf}\p{Zl}\p{Zp}]/gu;

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, '\ufffd');
}

/** JSON that is safe to print, and loses nothing. */
export function safeJson(value: unknown): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, null, 2).replace(UNPRINTABLE, (found) => found.split('').map(escaped).join(''));
}

/** Left-aligned columns, each as wide as its widest cell. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = Array.from({ length: Math.max(...rows.map((row) => row.length)) }, (_, column) => width(column));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Of sentences written as `condition && sentence`, those whose condition holds. */
export function applicable(sentences: readonly (string | false | null | undefined)[]): string[] {
  return sentences.flatMap((sentence) => sentence || []);
}

const MOST_WRAPPED_LINES = 6;

/** Lines of at most 80 characters, unless one word is longer. A provider's long message is cut short. */
export function wrapIndented(indent: string, text: string): string[] {
  const line = new RegExp(`\\S.{0,${77 - indent.length}}(?= |$)|\\S{1,160}`, 'g');
  const lines = text.replace(/\s+/g, ' ').match(line) ?? [];
  const shown = [...lines.slice(0, MOST_WRAPPED_LINES), ...(lines.length > MOST_WRAPPED_LINES ? ['...'] : [])];
  return shown.map((words, i) => `${indent}${i === 0 ? '' : '  '}${words}`);
}

export const wrap = (text: string): string[] => wrapIndented('', text);

/** Words as a POSIX shell takes them. */
export function shellLine(words: readonly string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

const LIST = new Intl.ListFormat('en-GB');

/** As in "a, b and c". */
export function inWords(names: Iterable<string>): string {
  return LIST.format(names);
}
