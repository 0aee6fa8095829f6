// What stands for a photo in an app.
import type { Box } from '../box.js';
import { ART, type Art } from './art.js';
import { BACKDROPS, type Backdrop, gradient } from './backdrops.js';
import type { Shape } from './shape.js';

/** A product on a studio's sweep, or a view. */
export type Picture = Art | Backdrop;

const SWEEPS = ['#d9dee3', '#e6dccf', '#d5dfd6', '#dedae6'];

const isBackdrop = (name: Picture): name is Backdrop => name in BACKDROPS;

export function picture(name: Picture, box: Box, radius: number): Shape {
  if (isBackdrop(name)) return { box, radius, view: '0 0 800 450', svg: BACKDROPS[name] };
  const width = (120 * box.width) / box.height;
  const sweep = gradient(`sweep-${name}`, '#f8f8f7', SWEEPS[name.charCodeAt(0) % SWEEPS.length] as string);
  const svg = `${sweep}<rect width="${width}" height="120" fill="url(#sweep-${name})"/><g transform="translate(${width / 2 - 50} 9)"><ellipse cx="50" cy="86" rx="44" ry="5" opacity=".08"/><ellipse cx="50" cy="86" rx="32" ry="3" opacity=".12"/>${ART[name]}</g>`;
  return { box, radius, view: `0 0 ${width} 120`, svg };
}
