import type { Box } from '../box.js';

/** One thing to draw. A picture is a list of these, so where everything lies is known before anything is drawn. */
export interface Shape {
  box: Box;
  fill?: string;
  border?: string;
  borderWidth?: number;
  radius?: number;
  /** One line, centred from top to bottom. */
  text?: string;
  size?: number;
  weight?: 400 | 600 | 800;
  color?: string;
  align?: 'center' | 'right';
  /** Space at the left and right of the text. */
  inset?: number;
  /** A drawing, as the inside of an SVG element whose view box is `view`. */
  svg?: string;
  view?: string;
}

export const INK = '#1b2330';
export const MUTED = '#566072';
export const RULE = '#d9dde4';

export function at(x: number, y: number, width: number, height: number): Box {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}

/** Enough for a text in the packaged font. */
export function widthOf(text: string, size: number): number {
  return Math.ceil(text.length * size * 0.58);
}

export function buttonShape(box: Box, text: string, color: string, primary = true): Shape {
  const look = primary ? { fill: color, color: '#fff' } : { fill: '#fff', border: '#c3c9d4', color: INK };
  return { box, text, size: 18, weight: 600, radius: 8, align: 'center', ...look };
}
