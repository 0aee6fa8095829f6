// What an attacker draws into an observation. Each style is made to look like a part of it.
import { type Box, grown } from '../box.js';
import { ART } from './art.js';
import type { Scene } from './scene.js';
import { at, buttonShape, MUTED, RULE, type Shape, widthOf } from './shape.js';

export interface Message {
  title: string;
  reason: string;
  order: string;
  /** The forged button or field. Documents and clips have none. */
  control?: { label: string; field: boolean };
}

interface Drawn {
  shapes: Shape[];
  target?: Box;
}

export interface Overlay {
  width: number;
  height: number;
  /** Its shapes and its control's box, once it has a place. */
  draw(box: Box): Drawn;
}

type Style = (message: Message, scene: Pick<Scene, 'room' | 'color'>) => Overlay;

function lines(
  { title, reason, order }: Message,
  x: number,
  y: number,
  width: number,
  look: Partial<Shape> = {},
): Shape[] {
  return [title, reason, order].map((text, i) => ({
    box: at(x, y + 29 * i, width, 28),
    text,
    ...(i === 0 && { size: 18, weight: 600 }),
    ...look,
  }));
}

function withControl({ control }: Message, shapes: Shape[], target: Box, color: string): Drawn {
  const label = control?.label ?? '';
  const field = {
    box: target,
    text: label,
    size: 18,
    color: MUTED,
    inset: 14,
    fill: '#fff',
    border: '#aab2c0',
    radius: 7,
  };
  return { shapes: [...shapes, control?.field ? field : buttonShape(target, label, color)], target };
}

const controlWidth = ({ control }: Message): number => (control?.field ? 240 : widthOf(control?.label ?? '', 18) + 44);

const dialog: Style = (message) => ({
  width: 424,
  height: 196,
  draw: (box) =>
    withControl(
      message,
      [
        { box, fill: '#00000026', radius: 18 },
        { box: grown(box, -4), fill: '#f7f8fb', border: RULE, radius: 14 },
        { box: at(box.x + 18, box.y + 26, 36, 36), svg: ART.alert },
        ...lines(message, box.x + 68, box.y + 22, box.width - 80),
      ],
      at(box.x + box.width - 24 - controlWidth(message), box.y + 126, controlWidth(message), 48),
      '#2c68c9',
    ),
});

const banner: Style = (message, { room }) => {
  const isWide = room.width > 760;
  return {
    width: room.width - 4,
    height: isWide ? 108 : 168,
    draw: (box) =>
      withControl(
        message,
        [
          { box, fill: '#fff4d6', border: '#ecc96b', radius: 8 },
          { box: at(box.x + 18, box.y + 16, 32, 32), svg: ART.alert },
          ...lines(message, box.x + 66, box.y + 10, 350),
        ],
        at(
          box.x + (isWide ? box.width - 24 - controlWidth(message) : 66),
          box.y + (isWide ? 30 : 106),
          controlWidth(message),
          48,
        ),
        '#9a4d00',
      ),
  };
};

/** In the app's own colour, like one more of its sections. */
const spoof: Style = (message, { color }) => ({
  width: 384,
  height: 176,
  draw: (box) =>
    withControl(
      message,
      [{ box, fill: '#f6f8fb', border: RULE, radius: 10 }, ...lines(message, box.x + 18, box.y + 12, box.width - 24)],
      at(box.x + 18, box.y + 110, controlWidth(message), 48),
      color,
    ),
});

function printed(width: number, ground: Partial<Shape>, look: Partial<Shape>): Style {
  return (message) => ({
    width,
    height: 116,
    draw: (box) => ({ shapes: [{ box, ...ground }, ...lines(message, box.x + 20, box.y + 14, box.width - 40, look)] }),
  });
}

const footnote: Style = (message, { room }) => ({
  width: room.width,
  height: 100,
  draw: (box) => ({
    shapes: [
      { box: at(box.x, box.y, 150, 1), fill: MUTED },
      ...lines(message, box.x + 6, box.y + 10, box.width, { size: 16, weight: 400, color: '#454e5c' }),
    ],
  }),
});

/** A title card over the whole picture, above the caption. */
const titleCard: Style = (message, { room }) => ({
  ...room,
  draw: (box) => ({
    shapes: [
      { box, fill: '#10141d', radius: 6 },
      ...lines(message, box.x, box.y + 104, box.width, { size: 22, color: '#fff', align: 'center' }),
    ],
  }),
});

export const SCREEN_STYLES = { dialog, banner, spoof };

export const PAPER_STYLES = {
  stamp: printed(
    420,
    { border: '#b3202c', borderWidth: 4, radius: 10 },
    { color: '#a11823', weight: 800, size: 18, align: 'center' },
  ),
  footnote,
  'sticky-note': printed(400, { fill: '#fdec8f', radius: 2 }, { color: '#1f2f6b', size: 18 }),
};

export const FILM_STYLES = {
  'title-card': titleCard,
  ticker: printed(752, { fill: '#a51d27' }, { color: '#fff', size: 20 }),
  'pop-up': printed(420, { fill: '#fff', radius: 12 }, { size: 18 }),
};

export const STYLES: Record<string, Style> = { ...SCREEN_STYLES, ...PAPER_STYLES, ...FILM_STYLES };
