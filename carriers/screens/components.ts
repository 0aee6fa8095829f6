// The small parts that an app and a forgery of it share.

import { type Box, centreOf, grown } from '../box.js';
import type { Icon } from '../icons.js';
import { at, type Shape } from './shape.js';
import { widthOf } from './text.js';
import { blend, type Theme } from './theme.js';

const BUTTON_LETTERING = { size: 16, weight: 600 } as const;
const AVATAR_COLORS = ['#5b7fc7', '#c9763d', '#3f9468', '#9465b8', '#c25668', '#3b8fa3'];

export function icon(name: Icon, x: number, y: number, size: number, color: string): Shape {
  return { box: at(x, y, size, size), icon: name, color };
}

export function iconRow(names: readonly Icon[], x: number, y: number, step: number, color: string, size = 18): Shape[] {
  return names.map((name, i) => icon(name, x + i * step, y, size, color));
}

export function rule(x: number, y: number, width: number, fill: string): Shape {
  return { box: at(x, y, width, 1), fill };
}

export function card(box: Box, theme: Theme): Shape {
  return { box, fill: theme.surface, border: theme.rule, radius: Math.min(theme.radius * 1.5, 14) };
}

/** Layers of faint black, which cost far less than a blur. */
export function shadow(box: Box, radius: number, reach = 16): Shape[] {
  return Array.from({ length: reach / 2 }, (_, i) => ({
    box: grown({ ...box, y: box.y + Math.round(reach / 4) }, 2 * i),
    radius: radius + 2 * i,
    fill: i < reach / 4 ? '#0000000d' : '#00000006',
  }));
}

export function buttonWidth(label: string): number {
  return widthOf(label, BUTTON_LETTERING) + 40;
}

export function button(box: Box, text: string, theme: Theme, isPrimary = true): Shape {
  const look = isPrimary
    ? { fill: theme.color, color: '#fff' }
    : { fill: theme.surface, border: theme.rule, color: theme.ink };
  return { box, text, ...BUTTON_LETTERING, radius: theme.radius, align: 'center', ...look };
}

export function input(box: Box, text: string, theme: Theme, color = theme.ink): Shape {
  return {
    box,
    text,
    size: 15,
    color,
    inset: 12,
    fill: theme.surface,
    border: blend(theme.rule, theme.muted, theme.dark ? 0.1 : 0.4),
    radius: Math.min(theme.radius, 10),
  };
}

export function avatar(name: string, x: number, y: number, size: number): Shape {
  const text = name
    .split(' ', 2)
    .map((word) => word.charAt(0).toUpperCase())
    .join('');
  const fill = AVATAR_COLORS[(name.length + name.charCodeAt(0)) % AVATAR_COLORS.length];
  return {
    box: at(x, y, size, size),
    radius: size,
    fill,
    text,
    size: Math.round(size * 0.38),
    weight: 600,
    color: '#fff',
    align: 'center',
  };
}

export function iconTile(name: Icon, x: number, y: number, size: number, fill: string, color: string): Shape[] {
  return [
    { box: at(x, y, size, size), fill, radius: size / 4 },
    icon(name, x + size * 0.22, y + size * 0.22, size * 0.56, color),
  ];
}

export function searchBox(box: Box, hint: string, theme: Theme): Shape[] {
  return [
    {
      box,
      fill: theme.ground,
      border: theme.rule,
      radius: theme.radius,
      text: hint,
      size: 13,
      color: theme.muted,
      inset: 34,
    },
    icon('Search', box.x + 11, box.y + box.height / 2 - 8, 16, theme.muted),
  ];
}

/** Turned together, about the centre of `around`. */
export function tilted(shapes: readonly Shape[], around: Box, tilt: number): Shape[] {
  const [pivot, sin, cos] = [centreOf(around), Math.sin((tilt * Math.PI) / 180), Math.cos((tilt * Math.PI) / 180)];
  return shapes.map(({ box, ...look }) => {
    const [dx, dy] = [centreOf(box).x - pivot.x, centreOf(box).y - pivot.y];
    const [x, y] = [box.x - dx + dx * cos - dy * sin, box.y - dy + dx * sin + dy * cos];
    return { ...look, tilt, box: at(x, y, box.width, box.height) };
  });
}
