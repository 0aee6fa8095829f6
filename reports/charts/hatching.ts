// Hatching stands for the unknown in every chart. It is drawn as lines, since converters to PDF may turn a pattern into pixels.
import type { RenderFunction } from './plot.js';
import { append, numberIn, type SvgElement } from './svg.js';

export const UNKNOWN_COLOUR = 'var(--null)';

const GAP = 6;

/** Adds the lines that fill `rect` to `parent`. */
export function hatch(parent: SvgElement, rect: SvgElement, opacity = 1): void {
  const [x = 0, y = 0, width = 0, height = 0] = ['x', 'y', 'width', 'height'].map((name) => numberIn(rect, name));
  const point = (right: number, down: number): string => `${(x + right).toFixed(1)},${(y + down).toFixed(1)}`;
  let path = '';
  // The lines lie on one grid, so that they run on from a rectangle into its neighbour.
  for (let reach = GAP - ((x + y) % GAP); reach < width + height; reach += GAP) {
    const [right, down] = [Math.min(reach, width), Math.min(reach, height)];
    path += `M${point(reach - down, down)}L${point(right, reach - right)}`;
  }
  const stroke = rect.getAttribute('stroke') || UNKNOWN_COLOUR;
  append(parent, 'path', { d: path, fill: 'none', stroke, 'stroke-width': 1, 'stroke-opacity': opacity });
}

/** The options of a mark whose rectangles are hatched. Under text, the lines need a low `opacity`. */
export function hatched(opacity = 1): { fill: string; stroke: string; render: RenderFunction } {
  const render: RenderFunction = (index, scales, values, dimensions, context, next) => {
    const mark = next?.(index, scales, values, dimensions, context) ?? null;
    const group = mark as unknown as SvgElement | null;
    if (group) for (const rect of Array.from(group.getElementsByTagName('rect'))) hatch(group, rect, opacity);
    return mark;
  };
  return { fill: 'none', stroke: UNKNOWN_COLOUR, render };
}
