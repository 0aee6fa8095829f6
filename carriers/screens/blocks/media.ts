import type { Box } from '../../box.js';
import { icon } from '../components.js';
import { picture } from '../pictures.js';
import { at, type Shape } from '../shape.js';
import { bottomOf, prose, words } from '../text.js';
import type { Theme } from '../theme.js';
import { type BlockWith, grid, type Laid } from './block.js';

function stars(x: number, y: number): Shape[] {
  return [0, 1, 2, 3, 4].map((i) => ({
    ...icon('Star', x + 16 * i, y, 14, '#e39b12'),
    fill: i < 4 ? '#e39b12' : 'none',
  }));
}

export function cards({ cards: items }: BlockWith<'cards'>, area: Box, theme: Theme): Laid {
  return grid(items, area, { height: 150, columns: items.length, gap: 12 }, ([label, detail, name], box) => ({
    controls: [{ label, box }],
    shapes: [
      picture(name, { ...box, height: 104 }, Math.min(theme.radius, 10)),
      words(label, box.x, box.y + 110, { size: 14, weight: 600, color: theme.ink }),
      words(detail, box.x, box.y + 131, { size: 13, color: theme.muted }),
    ],
  }));
}

export function gallery({ gallery: names, columns, height }: BlockWith<'gallery'>, area: Box, theme: Theme): Laid {
  return grid(names, area, { height, columns, gap: 4 }, (name, box) => ({
    shapes: [picture(name, box, Math.min(theme.radius, 8))],
  }));
}

export function showcase(
  { picture: name, facts, rating }: BlockWith<'picture'>,
  { x, y, width }: Box,
  theme: Theme,
): Laid {
  const photo = at(x, y, width * 0.34, Math.min(180, width * 0.28));
  const left = x + photo.width + 20;
  const [lead = '', ...rest] = facts;
  const shapes = [picture(name, photo, Math.min(theme.radius, 10))];
  const lines = [words(lead, left, y, { size: 20, weight: 600, color: theme.ink, font: theme.headings })];
  if (rating) lines.push(...stars(left, y + 34), words(rating, left + 88, y + 32, { size: 13, color: theme.accent }));
  for (const fact of rest)
    lines.push(
      ...prose(fact, { x: left, y: bottomOf(lines) + 6, width: x + width - left }, { size: 14, color: theme.muted }),
    );
  shapes.push(...lines);
  return { shapes, controls: [], height: bottomOf(shapes) - y };
}
