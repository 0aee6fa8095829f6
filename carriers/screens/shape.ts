import type { icons } from 'lucide';
import type { Box } from '../box.js';

export type Icon = keyof typeof icons;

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
  /** Drawn in `color`, and filled with `fill`. */
  icon?: Icon;
  /** Without one, the text is sans-serif. */
  font?: 'mono' | 'serif';
  /** Degrees clockwise, about the box's centre. */
  tilt?: number;
}

export const INK = '#1b2330';
export const MUTED = '#566072';
export const RULE = '#d9dde4';

export function at(x: number, y: number, width: number, height: number): Box {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}
