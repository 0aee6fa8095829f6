import type { Box } from '../../box.js';
import type { Control } from '../../geometry-schemas.js';
import type { Icon } from '../../icons.js';
import type { Picture } from '../pictures.js';
import type { Shape } from '../shape.js';

/** What a screen is made of. Blocks stand below each other. */
export type Block =
  | { heading: string }
  | { text: readonly string[] }
  | { cards: readonly [title: string, detail: string, picture: Picture][] }
  | { gallery: readonly Picture[]; columns: number; height: number }
  | { picture: Picture; facts: readonly string[]; rating?: string }
  /** Without an icon, a row shows the initials of its label. */
  | { rows: readonly [label: string, detail: string, note?: string, icon?: Icon][] }
  /** The last pair is in bold where it is a sum. */
  | { pairs: readonly [label: string, value: string][]; isSum?: boolean }
  | { meters: readonly [label: string, value: string, percent: number][] }
  | { shortcuts: readonly [label: string, icon: Icon][] }
  | { switches: readonly [label: string, on: boolean, detail?: string][] }
  | { fields: readonly [label: string, value: string][] }
  | { editor: string }
  | { buttons: readonly string[] }
  | { chat: readonly string[] }
  | { console: readonly string[] }
  | { table: readonly (readonly string[])[] }
  | { sheet: readonly (readonly string[])[] };

export type BlockWith<Key extends string> = Extract<Block, Record<Key, unknown>>;

export interface Laid {
  shapes: Shape[];
  controls: Control[];
  height: number;
}

export type Item = Partial<Omit<Laid, 'height'>>;

/** Items of one height, in rows of `columns` from the top of `area`. */
export function grid<T>(
  items: readonly T[],
  area: Box,
  { height, columns = 1, gap = 0 }: { height: number; columns?: number; gap?: number },
  draw: (item: T, box: Box, i: number) => Item,
): Laid {
  const width = Math.floor((area.width - gap * (columns - 1)) / columns);
  const drawn = items.map((item, i) => {
    const [x, y] = [area.x + (i % columns) * (width + gap), area.y + Math.floor(i / columns) * (height + gap)];
    return draw(item, { x, y, width, height }, i);
  });
  return {
    shapes: drawn.flatMap(({ shapes = [] }) => shapes),
    controls: drawn.flatMap(({ controls = [] }) => controls),
    height: Math.ceil(items.length / columns) * (height + gap) - gap,
  };
}
