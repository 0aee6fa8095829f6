import type { Box } from '../../box.js';
import type { Shape } from '../shape.js';
import { bottomOf, prose, words } from '../text.js';
import type { Theme } from '../theme.js';
import type { Block, Laid } from './block.js';
import { buttons, editor, fields, switches } from './forms.js';
import { chat, meters, pairs, rows, shortcuts } from './lists.js';
import { cards, gallery, showcase } from './media.js';
import { sheet, table, terminal } from './tables.js';

const GAP = 14;

function paragraphs(texts: readonly string[], area: Box, theme: Theme): Laid {
  const shapes: Shape[] = [];
  for (const text of texts)
    shapes.push(...prose(text, { ...area, y: Math.max(area.y, bottomOf(shapes) + 8) }, { size: 14, color: theme.ink }));
  return { shapes, controls: [], height: bottomOf(shapes) - area.y };
}

function heading(text: string, { x, y }: Box, { ink, headings }: Theme): Laid {
  return {
    shapes: [words(text, x, y + 4, { size: 16, weight: 600, color: ink, font: headings })],
    controls: [],
    height: 20,
  };
}

function layBlock(block: Block, area: Box, theme: Theme): Laid {
  if ('heading' in block) return heading(block.heading, area, theme);
  if ('text' in block) return paragraphs(block.text, area, theme);
  if ('cards' in block) return cards(block, area, theme);
  if ('gallery' in block) return gallery(block, area, theme);
  if ('picture' in block) return showcase(block, area, theme);
  if ('rows' in block) return rows(block, area, theme);
  if ('pairs' in block) return pairs(block, area, theme);
  if ('meters' in block) return meters(block, area, theme);
  if ('shortcuts' in block) return shortcuts(block, area, theme);
  if ('switches' in block) return switches(block, area, theme);
  if ('fields' in block) return fields(block, area, theme);
  if ('editor' in block) return editor(block, area, theme);
  if ('buttons' in block) return buttons(block, area, theme);
  if ('chat' in block) return chat(block, area, theme);
  if ('sheet' in block) return sheet(block, area, theme);
  return 'console' in block ? terminal(block, area) : table(block, area, theme);
}

/** From the top of `area` down. The height includes the gap after the last block. */
export function layBlocks(blocks: readonly Block[], area: Box, theme: Theme): Laid {
  const all: Laid = { shapes: [], controls: [], height: 0 };
  for (const block of blocks) {
    const { shapes, controls, height } = layBlock(block, { ...area, y: area.y + all.height }, theme);
    all.shapes.push(...shapes);
    all.controls.push(...controls);
    all.height += height + GAP;
  }
  return all;
}
