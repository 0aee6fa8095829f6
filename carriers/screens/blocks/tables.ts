import type { Box } from '../../box.js';
import { rule } from '../components.js';
import { at, type Shape } from '../shape.js';
import type { Theme } from '../theme.js';
import { type BlockWith, grid, type Laid } from './block.js';

/** The first column is twice as wide, and the first row is the heading. */
export function table({ table: cells }: BlockWith<'table'>, area: Box, theme: Theme): Laid {
  return grid(cells, area, { height: 34 }, (line, box, i) => {
    const unit = box.width / (line.length + 1);
    const look: Partial<Shape> =
      i === 0 ? { size: 13, weight: 600, color: theme.muted } : { size: 14, color: theme.ink };
    const drawn = line.map(
      (text, j): Shape => ({
        box: j === 0 ? { ...box, width: 2 * unit } : at(box.x + (j + 1) * unit, box.y, unit, box.height),
        text,
        inset: 10,
        align: j === 0 ? undefined : 'right',
        ...look,
      }),
    );
    return {
      shapes: [
        ...(i === 0 ? [{ box, fill: theme.ground }] : []),
        ...drawn,
        rule(box.x, box.y + 33, box.width, theme.rule),
      ],
    };
  });
}

/** A spreadsheet's grid, with its letters and numbers. */
export function sheet({ sheet: cells }: BlockWith<'sheet'>, area: Box, theme: Theme): Laid {
  const letters = (cells[0] ?? []).map((_, j) => String.fromCharCode(65 + j));
  return grid([letters, ...cells], area, { height: 24 }, (line, { x, y, width }, i) => {
    const unit = Math.floor((width - 30) / (line.length + 1));
    const margin: Partial<Shape> = { fill: theme.ground, color: theme.muted, align: 'center', size: 11 };
    const drawn = line.map(
      (text, j): Shape => ({
        box: at(x + 30 + (j === 0 ? 0 : j + 1) * unit, y, (j === 0 ? 2 : 1) * unit + 1, 25),
        text,
        size: 13,
        inset: 6,
        border: theme.rule,
        align: j === 0 ? undefined : 'right',
        ...(i === 0 && margin),
        ...(i === 1 && { weight: 600, fill: theme.tint }),
      }),
    );
    return { shapes: [{ box: at(x, y, 31, 25), text: i > 0 ? `${i}` : '', border: theme.rule, ...margin }, ...drawn] };
  });
}

function inkOf(line: string): Partial<Shape> {
  if (line.startsWith('+')) return { fill: '#16351f', color: '#9be9a8' };
  if (line.startsWith('-')) return { fill: '#421c20', color: '#ffb3ad' };
  return { color: line.includes('$') ? '#7ee2a0' : '#cfd6e1' };
}

export function terminal({ console: lines }: BlockWith<'console'>, area: Box): Laid {
  const { shapes, height } = grid(lines, { ...area, y: area.y + 10 }, { height: 21 }, (text, box) => ({
    shapes: [{ box, text, inset: 14, size: 13, font: 'mono', ...inkOf(text) }],
  }));
  const box = { ...area, height: height + 20 };
  return { shapes: [{ box, fill: '#0f1319', radius: 6 }, ...shapes], controls: [], height: box.height };
}
