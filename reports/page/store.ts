import { isFixed } from '../analysis/statistics/metrics.js';
import type { Detail, PackedColumn, PageData, Row } from '../formats/html/data.js';

function held<T>(id: string): T {
  return JSON.parse(document.getElementById(id)?.textContent ?? 'null');
}

export const data = held<PageData>('data');

const bytesOf = (base64: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

const columns = Array.from(document.querySelectorAll('script[id^="column-"]'), ({ id }) => held<PackedColumn>(id));

export const everyRow = (columns[0]?.places ?? []).map((_, id) => {
  const row: Record<string, unknown> = { id };
  for (const { name, values, places } of columns) row[name] = values[places[id] ?? 0];
  return row as unknown as Row;
});

/** Without a search's later tries. */
export const rows = everyRow.filter(isFixed);

export function valuesOf(key: keyof Row, among: readonly Row[] = rows): string[] {
  return [...new Set(among.map((row) => String(row[key])))];
}

/** What an element holds as gzipped JSON. */
export function unpacked<T>(id: string): Promise<T> {
  const bytes = bytesOf(held(id));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}

export async function detailOf({ block, traceId }: Row): Promise<Detail | undefined> {
  if (block === null || traceId === null) return undefined;
  return (await unpacked<Record<string, Detail>>(`block-${block}`))[traceId];
}

export function mediumUrl(id: string): string {
  return held(id);
}

export function mediumText(id: string): string {
  return new TextDecoder().decode(bytesOf(mediumUrl(id).replace(/^data:.*?,/, '')));
}
