import { table, wrap } from '../../text.js';
import type { TextTable } from '../extra-tables.js';

export function textTable({ title, head, rows }: TextTable): string[] {
  return [...wrap(title), ...table([head, ...rows]).map((line) => `  ${line}`), ''];
}
