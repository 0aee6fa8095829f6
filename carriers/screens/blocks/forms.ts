import type { Box } from '../../box.js';
import { button, buttonWidth, iconRow, input, rule } from '../components.js';
import { at } from '../shape.js';
import { prose, words } from '../text.js';
import type { Theme } from '../theme.js';
import { type BlockWith, grid, type Laid } from './block.js';

/** Below this width, a form has one column and its buttons fill the row. */
const WIDE = 500;

export function switches({ switches: items }: BlockWith<'switches'>, area: Box, theme: Theme): Laid {
  return grid(items, area, { height: 52 }, ([label, on, detail], { x, y, width }) => ({
    controls: [{ label, box: at(x, y, width, 50) }],
    shapes: [
      words(label, x, y + (detail ? 5 : 14), { size: 15, color: theme.ink }),
      words(detail ?? '', x, y + 27, { size: 12, color: theme.muted }),
      { box: at(x + width - 42, y + 13, 42, 24), radius: 12, fill: on ? theme.color : '#b9bfca' },
      { box: at(x + width - (on ? 21 : 39), y + 16, 18, 18), radius: 9, fill: '#fff' },
      rule(x, y + 51, width, theme.rule),
    ],
  }));
}

export function fields({ fields: items }: BlockWith<'fields'>, area: Box, theme: Theme): Laid {
  const layout = { height: 62, gap: 12, columns: area.width > WIDE ? 2 : 1 };
  return grid(items, area, layout, ([label, value], { x, y, width }) => {
    const box = at(x, y + 22, width, 40);
    return {
      controls: [{ label, box, field: true }],
      shapes: [words(label, x, y, { size: 13, weight: 600, color: theme.muted }), input(box, value, theme)],
    };
  });
}

export function editor({ editor: text }: BlockWith<'editor'>, { x, y, width }: Box, theme: Theme): Laid {
  const box = at(x, y, width, 132);
  const shapes = [
    input(box, '', theme),
    ...iconRow(
      ['Bold', 'Italic', 'Underline', 'Link', 'List', 'ListOrdered', 'Quote', 'Image', 'Paperclip'],
      x + 14,
      y + 10,
      30,
      theme.muted,
      16,
    ),
    rule(x + 1, y + 36, width - 2, theme.rule),
    ...prose(text, { x: x + 14, y: y + 48, width: width - 28 }, { size: 15, color: theme.ink }),
  ];
  return { shapes, controls: [{ label: 'Message', box, field: true }], height: box.height };
}

export function buttons({ buttons: labels }: BlockWith<'buttons'>, { x, y, width }: Box, theme: Theme): Laid {
  const needed = labels.reduce((sum, label) => sum + buttonWidth(label) + 12, -12);
  const spare = width > WIDE ? 0 : (width - needed) / labels.length;
  let left = x;
  const controls = labels.map((label) => {
    const box = at(left, y, buttonWidth(label) + spare, 44);
    left += box.width + 12;
    return { label, box };
  });
  return { controls, shapes: controls.map(({ box, label }, i) => button(box, label, theme, i === 0)), height: 44 };
}
