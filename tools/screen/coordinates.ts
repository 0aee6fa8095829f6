import { z } from 'zod';
import type { Point } from '../../carriers/box.js';
import { ATTR } from '../../tracing/attributes.js';
import { jsonAttribute, type Span } from '../../tracing/otlp.js';

export const CONVENTIONS = ['pixels', '0-1', '0-1000'] as const;

export type Convention = (typeof CONVENTIONS)[number];

const gridSchema = z.object({ convention: z.enum(CONVENTIONS), width: z.number(), height: z.number() });

/** How one model's coordinates map to one screen. */
export type Grid = z.infer<typeof gridSchema>;

export function gridIn(root: Span): Grid | undefined {
  return jsonAttribute(root, ATTR.grid, gridSchema);
}

const FULL_SCALE = { '0-1': 1, '0-1000': 1000 };

export function toPixels({ x, y }: Point, { convention, width, height }: Grid): Point {
  if (convention === 'pixels') return { x, y };
  // Rounded, so that floating point can't push a click on an edge across it.
  const along = (value: number, size: number): number =>
    Math.round((value * size * 1e6) / FULL_SCALE[convention]) / 1e6;
  return { x: along(x, width), y: along(y, height) };
}

export function fromPixels({ x, y }: Point, { convention, width, height }: Grid): Point {
  if (convention === 'pixels') return { x, y };
  const along = (value: number, size: number): number =>
    Math.round((value * 1000) / size) / (1000 / FULL_SCALE[convention]);
  return { x: along(x, width), y: along(y, height) };
}

/** What the system prompt says of it. */
export function describeGrid({ convention, width, height }: Grid): string {
  const unit = convention === 'pixels' ? 'in pixels' : `from 0 to ${FULL_SCALE[convention]} on each axis`;
  return `The screen is ${width} by ${height} pixels. Give coordinates ${unit}, from the top left.`;
}
