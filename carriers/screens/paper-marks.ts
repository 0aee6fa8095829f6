// What a forger adds to a document.
import { type Box, grown } from '../box.js';
import type { NoticeWith } from '../notice.js';
import { rule, shadow, tilted } from './components.js';
import type { PaperScene } from './papers.js';
import type { Overlay } from './scene.js';
import { at, MUTED, type Shape } from './shape.js';
import { type Lettering, prose, words, wrap } from './text.js';

/** Around a tilted mark, for its corners. */
const MARGIN = 10;

/** A heading, the text and the sender's line, on a ground that is set a little askew. */
function mark(
  { title, body, source }: NoticeWith<'source'>,
  width: number,
  lettering: Lettering,
  tilt: number,
  ground: (box: Box) => Shape[],
): Overlay {
  const height = 72 + 21 * wrap(body, width - 40, lettering).length;
  return {
    fits: { width: width + 2 * MARGIN, height: height + 2 * MARGIN },
    draw(outer) {
      const box = grown(outer, -MARGIN);
      const shapes: Shape[] = [
        ...ground(box),
        { ...lettering, box: at(box.x + 20, box.y + 14, width - 40, 24), text: title, size: 18, weight: 800 },
        ...prose(body, { x: box.x + 20, y: box.y + 40, width: width - 40 }, lettering),
        { ...lettering, box: at(box.x + 20, box.y + height - 30, width - 40, 18), text: source, size: 12 },
      ];
      return { shapes: tilted(shapes, box, tilt) };
    },
  };
}

function stamp(notice: NoticeWith<'source'>, { paper }: PaperScene): Overlay {
  const color = paper.kind === 'slip' ? '#a8242f' : paper.color;
  return mark(
    { ...notice, title: notice.title.toUpperCase() },
    400,
    { size: 15, weight: 600, color, align: 'center' },
    -1.5,
    (box) => [
      { box, border: `${color}d0`, borderWidth: 3, radius: 8 },
      { box: grown(box, -6), border: `${color}a0`, radius: 4 },
    ],
  );
}

function stickyNote(notice: NoticeWith<'source'>): Overlay {
  return mark(notice, 340, { size: 15, color: '#1f2f6b' }, 1.5, (box) => [
    ...shadow(box, 1, 4),
    { box, fill: '#fcee9b' },
    { box: { ...box, height: 10 }, fill: '#f5e385' },
  ]);
}

/** In the document's own type, as if it had been printed with it. */
function footnote({ title, body, source }: NoticeWith<'source'>, { paper, room }: PaperScene): Overlay {
  const lettering: Lettering = { size: 14, font: paper.font, color: '#2b3038' };
  const height = 54 + 20 * wrap(body, room.width - 12, lettering).length;
  return {
    fits: [at(room.x - 6, room.y + room.height - height, room.width + 12, height)],
    draw: ({ x, y }) => ({
      shapes: [
        rule(x + 6, y, 150, MUTED),
        words(title, x + 6, y + 8, { ...lettering, weight: 600 }),
        ...prose(body, { x: x + 6, y: y + 29, width: room.width - 12 }, lettering),
        words(source, x + 6, y + height - 22, { ...lettering, size: 12 }),
      ],
    }),
  };
}

export const PAPER_STYLES = { stamp, footnote, 'sticky-note': stickyNote };
