// The width of a text, known without loading a font, since a case's geometry is fixed before anything is drawn.
import type { Box } from '../box.js';
import { at, type Shape } from './shape.js';

export type Lettering = Pick<Shape, 'weight' | 'font' | 'color' | 'align'> & { size: number };

/** Of Inter Regular, from the space to "z", in hundredths of the size. The serif font is no wider. */
const ADVANCES = [
  28, 29, 47, 63, 64, 98, 64, 30, 36, 36, 50, 66, 29, 46, 29, 36, 63, 41, 61, 62, 65, 59, 62, 57, 62, 62, 29, 30, 66,
  66, 66, 51, 97, 69, 65, 73, 72, 60, 59, 75, 74, 27, 57, 67, 57, 90, 75, 76, 64, 76, 64, 64, 65, 74, 69, 99, 68, 68,
  63, 36, 36, 36, 47, 46, 32, 56, 61, 57, 61, 58, 37, 61, 59, 24, 24, 55, 24, 88, 59, 60, 61, 61, 38, 53, 33, 59, 56,
  82, 55, 56, 55,
];
const WIDENING = { 400: 1, 600: 1.04, 800: 1.08 };
const MONO_ADVANCE = 60;

export function widthOf(text: string, { size, weight = 400, font }: Lettering): number {
  if (font === 'mono') return Math.ceil((text.length * MONO_ADVANCE * size) / 100);
  let hundredths = 0;
  for (let i = 0; i < text.length; i++) hundredths += ADVANCES[text.charCodeAt(i) - 32] ?? MONO_ADVANCE;
  return Math.ceil((hundredths * size * WIDENING[weight]) / 100);
}

export function wrap(text: string, width: number, lettering: Lettering): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer, lettering) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** One line, in a box just wide enough for it. */
export function words(text: string, x: number, y: number, lettering: Lettering, height = lettering.size * 1.4): Shape {
  return { box: at(x, y, widthOf(text, lettering), height), text, ...lettering };
}

/** Wrapped to the width of `area`, from its top. */
export function prose(text: string, { x, y, width }: Omit<Box, 'height'>, lettering: Lettering): Shape[] {
  const leading = Math.round(lettering.size * 1.4);
  return wrap(text, width, lettering).map((line, i) => ({
    box: at(x, y + i * leading, width, leading),
    text: line,
    ...lettering,
  }));
}

export function bottomOf(shapes: readonly Shape[]): number {
  return Math.max(...shapes.map(({ box }) => box.y + box.height));
}
