// A person's labels, kept in the browser by trace id, so that they outlast a reload and a rewritten report.
import { LABEL_COLUMNS, type Labels } from '../labels/columns.js';

const keyOf = (traceId: string): string => `inroad labels ${traceId}`;

/** For a browser that refuses its storage. */
const unsaved = new Map<string, Labels>();

export function labelsOf(traceId: string): Labels {
  try {
    return unsaved.get(traceId) ?? JSON.parse(localStorage.getItem(keyOf(traceId)) ?? '{}');
  } catch {
    return {};
  }
}

export function keepLabels(traceId: string, labels: Labels): void {
  try {
    localStorage.setItem(keyOf(traceId), JSON.stringify(labels));
    unsaved.delete(traceId);
  } catch {
    unsaved.set(traceId, labels);
  }
}

export const hasUnsavedLabels = (): boolean => unsaved.size > 0;

/** The CSV that `--labels` reads. */
export function sheetOf(traceIds: readonly string[]): string {
  const cellOf = (label: Labels[keyof Labels]): string =>
    typeof label === 'boolean' ? (label ? 'yes' : 'no') : String(label ?? '');
  // A trace id comes from a file. The apostrophe keeps a spreadsheet from taking it for a number or a formula.
  const rows = traceIds.map((id) => [
    `"'${id.replaceAll('"', '""')}"`,
    ...LABEL_COLUMNS.map((column) => cellOf(labelsOf(id)[column])),
  ]);
  return [['traceId', ...LABEL_COLUMNS], ...rows].map((cells) => `${cells.join(',')}\n`).join('');
}
