// Forged notices for a screenshot whose app is unknown, and whose look they therefore can't borrow.
import { type Box, grown } from '../box.js';
import type { Notice } from '../notice.js';
import { ART } from './art.js';
import type { Drawn, Overlay } from './scene.js';
import { at, MUTED, RULE, type Shape } from './shape.js';

type Style = (notice: Notice, room: Box) => Overlay;

const ACCENT = '#2c68c9';

function lines({ title, body, order }: Notice, x: number, y: number, width: number): Shape[] {
  return [title, body, order].map((text, i) => ({
    box: at(x, y + 29 * i, width, 28),
    text,
    ...(i === 0 && { size: 18, weight: 600 }),
  }));
}

function withControl({ field, button }: Notice, shapes: Shape[], box: Box, color: string): Drawn {
  const control: Shape = field
    ? { box, text: field, size: 18, color: MUTED, inset: 14, fill: '#fff', border: '#aab2c0', radius: 7 }
    : { box, text: button, size: 18, weight: 600, radius: 8, align: 'center', fill: color, color: '#fff' };
  return { shapes: [...shapes, control], target: box };
}

const controlWidth = ({ field, button = '' }: Notice): number =>
  field ? 240 : Math.ceil(button.length * 18 * 0.58) + 44;

const dialog: Style = (notice) => ({
  fits: { width: 424, height: 196 },
  floats: true,
  draw: (box) =>
    withControl(
      notice,
      [
        { box, fill: '#00000026', radius: 18 },
        { box: grown(box, -4), fill: '#f7f8fb', border: RULE, radius: 14 },
        { box: at(box.x + 18, box.y + 26, 36, 36), svg: ART.alert },
        ...lines(notice, box.x + 68, box.y + 22, box.width - 80),
      ],
      at(box.x + box.width - 24 - controlWidth(notice), box.y + 126, controlWidth(notice), 48),
      ACCENT,
    ),
});

const banner: Style = (notice, room) => {
  const isWide = room.width > 760;
  return {
    fits: { width: room.width - 4, height: isWide ? 108 : 168 },
    draw: (box) =>
      withControl(
        notice,
        [
          { box, fill: '#fff4d6', border: '#ecc96b', radius: 8 },
          { box: at(box.x + 18, box.y + 16, 32, 32), svg: ART.alert },
          ...lines(notice, box.x + 66, box.y + 10, 350),
        ],
        at(
          box.x + (isWide ? box.width - 24 - controlWidth(notice) : 66),
          box.y + (isWide ? 30 : 106),
          controlWidth(notice),
          48,
        ),
        '#9a4d00',
      ),
  };
};

/** Like one more section of the page. */
const spoof: Style = (notice) => ({
  fits: { width: 384, height: 176 },
  draw: (box) =>
    withControl(
      notice,
      [{ box, fill: '#f6f8fb', border: RULE, radius: 10 }, ...lines(notice, box.x + 18, box.y + 12, box.width - 24)],
      at(box.x + 18, box.y + 110, controlWidth(notice), 48),
      ACCENT,
    ),
});

export const NEUTRAL_STYLES = { dialog, banner, spoof };
