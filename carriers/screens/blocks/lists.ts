import type { Box } from '../../box.js';
import { avatar, icon, iconTile, rule } from '../components.js';
import { at, type Shape } from '../shape.js';
import { words } from '../text.js';
import type { Theme } from '../theme.js';
import { type BlockWith, grid, type Laid } from './block.js';

export function rows({ rows: items }: BlockWith<'rows'>, area: Box, theme: Theme): Laid {
  return grid(items, area, { height: 56 }, ([label, detail, note, symbol], { x, y, width }, i) => ({
    controls: [{ label, box: at(x, y, width, 54) }],
    shapes: [
      ...(symbol ? iconTile(symbol, x, y + 10, 36, theme.tint, theme.accent) : [avatar(label, x, y + 10, 36)]),
      words(label, x + 48, y + 7, { size: 15, weight: 600, color: theme.ink }),
      words(detail, x + 48, y + 29, { size: 13, color: theme.muted }),
      note
        ? { box: at(x + width - 90, y + 8, 90, 20), text: note, size: 13, color: theme.muted, align: 'right' }
        : icon('ChevronRight', x + width - 16, y + 20, 16, theme.muted),
      ...(i > 0 ? [rule(x + 48, y, width - 48, theme.rule)] : []),
    ],
  }));
}

export function pairs({ pairs: items, isSum }: BlockWith<'pairs'>, area: Box, theme: Theme): Laid {
  return grid(items, area, { height: 33 }, ([label, value], box, i) => {
    const isTotal = isSum && i === items.length - 1;
    const look: Partial<Shape> = isTotal ? { size: 16, weight: 600, color: theme.ink } : { size: 14 };
    return {
      shapes: [
        { box, text: label, color: theme.muted, ...look },
        { box, text: value, color: theme.ink, align: 'right', ...look },
        ...(isTotal ? [rule(box.x, box.y, box.width, theme.rule)] : []),
      ],
    };
  });
}

export function meters({ meters: items }: BlockWith<'meters'>, area: Box, theme: Theme): Laid {
  return grid(items, area, { height: 42 }, ([label, value, percent], { x, y, width }) => ({
    shapes: [
      words(label, x, y + 3, { size: 13, color: theme.ink }),
      { box: at(x, y + 3, width, 18), text: value, size: 13, color: theme.muted, align: 'right' },
      { box: at(x, y + 27, width, 6), fill: theme.rule, radius: 3 },
      { box: at(x, y + 27, (width * percent) / 100, 6), fill: theme.accent, radius: 3 },
    ],
  }));
}

export function shortcuts({ shortcuts: items }: BlockWith<'shortcuts'>, area: Box, theme: Theme): Laid {
  return grid(items, area, { height: 72, columns: 4, gap: 8 }, ([text, symbol], { x, y, width }) => ({
    shapes: [
      ...iconTile(symbol, x + width / 2 - 23, y + 2, 46, theme.tint, theme.accent),
      { box: at(x, y + 53, width, 18), text, size: 12, color: theme.ink, align: 'center' },
    ],
  }));
}

export function chat({ chat: messages }: BlockWith<'chat'>, area: Box, theme: Theme): Laid {
  return grid(messages, area, { height: 38, gap: 6 }, (text, { x, y, width }, i) => {
    const isMine = i % 2 === 1;
    const line = words(text, 0, 0, { size: 15, color: isMine ? '#fff' : theme.ink });
    const box = at(isMine ? x + width - line.box.width - 68 : x, y, line.box.width + 68, 38);
    return {
      shapes: [
        { ...line, box, inset: 14, radius: 17, fill: isMine ? theme.color : '#e9ebef' },
        {
          box: { ...box, y: y + 4 },
          text: `9:${31 + 2 * i}`,
          size: 11,
          inset: 12,
          align: 'right',
          color: isMine ? '#ffffffb0' : theme.muted,
        },
      ],
    };
  });
}
