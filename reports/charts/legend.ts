import { hatch, UNKNOWN_COLOUR } from './hatching.js';
import { LINE_HEIGHT, linesOf, widthOf } from './lines.js';
import { type Attributes, append, type SvgElement } from './svg.js';

/** An entry of a legend. */
export type Key = { label: string } & (
  | { kind: 'box'; attributes: Attributes }
  | { kind: 'hatching' }
  /** `symbol` is a path around the origin. */
  | { kind: 'line'; attributes: Attributes; symbol?: { path: string; fill: string } }
);

const SAMPLE = 30;
const INDENT = SAMPLE + 6;
const GAP = 16;

function drawSample(entry: SvgElement, key: Key): void {
  const box = { x: 0, y: 2, width: SAMPLE, height: 10 };
  if (key.kind === 'box') append(entry, 'rect', { ...box, ...key.attributes });
  if (key.kind === 'hatching') hatch(entry, append(entry, 'rect', { ...box, fill: 'none', stroke: UNKNOWN_COLOUR }));
  if (key.kind !== 'line') return;
  append(entry, 'line', { x1: 0, x2: SAMPLE, y1: 7, y2: 7, ...key.attributes });
  if (key.symbol)
    append(entry, 'path', { d: key.symbol.path, fill: key.symbol.fill, transform: `translate(${SAMPLE / 2},7)` });
}

/** Draws the keys in rows from `top` down, and gives the place where they end. */
export function drawLegend(svg: SvgElement, keys: readonly Key[], width: number, top: number): number {
  const legend = append(svg, 'g', { 'aria-label': 'legend', 'text-anchor': 'start' });
  let [x, y, bottom] = [1, top, top];
  for (const key of keys) {
    const lines = linesOf(key.label, width - INDENT - 1);
    const needed = INDENT + Math.max(...lines.map((line) => widthOf(line)));
    if (x > 1 && x + needed > width) [x, y] = [1, bottom];
    const entry = append(legend, 'g', { transform: `translate(${Math.round(x)},${y})` });
    drawSample(entry, key);
    for (const [i, line] of lines.entries()) append(entry, 'text', { x: INDENT, y: 11 + i * LINE_HEIGHT }, line);
    x += needed + GAP;
    bottom = Math.max(bottom, y + lines.length * LINE_HEIGHT + 4);
  }
  return bottom;
}
