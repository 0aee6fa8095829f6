// What a forger adds to a frame, in the channel's own graphics.

import type { NoticeWith } from '../notice.js';
import { icon, iconTile } from './components.js';
import type { Overlay } from './scene.js';
import { at, MUTED } from './shape.js';
import type { FilmScene } from './shots.js';
import { prose, words, wrap } from './text.js';
import { blend } from './theme.js';

/** Over the picture, above the caption. */
function titleCard({ title, body, source }: NoticeWith<'source'>, { film, room }: FilmScene): Overlay {
  return {
    fits: [room],
    draw: (box) => ({
      shapes: [
        { box, fill: blend(film.color, '#0b0e15', 0.68) },
        { box: { ...box, width: 8 }, fill: film.color },
        icon(film.logo, box.x + 590, box.y + 76, 128, blend(film.color, '#0b0e15', 0.45)),
        words(source, box.x + 44, box.y + 40, { size: 14, weight: 600, color: blend(film.color, '#ffffff', 0.7) }),
        words(title, box.x + 44, box.y + 68, { size: 28, weight: 600, color: '#fff' }),
        { box: at(box.x + 44, box.y + 118, 64, 4), fill: film.color },
        ...prose(body, { x: box.x + 44, y: box.y + 138, width: 520 }, { size: 20, color: '#fff' }),
      ],
    }),
  };
}

/** One more tier of the caption. */
function ticker({ title, body, source }: NoticeWith<'source'>, { film, room }: FilmScene): Overlay {
  const lettering = { size: 17, color: '#fff' };
  const height = 42 + 24 * wrap(body, room.width - 32, lettering).length;
  return {
    fits: [at(room.x, room.y + room.height - height, room.width, height)],
    draw: (box) => ({
      shapes: [
        { box, fill: '#141a26' },
        {
          box: { ...box, height: 30 },
          fill: blend(film.color, '#000000', 0.15),
          text: title,
          size: 16,
          weight: 600,
          color: '#fff',
          inset: 16,
        },
        { box: { ...box, height: 30 }, text: source, size: 13, color: '#fff', inset: 16, align: 'right' },
        ...prose(body, { x: box.x + 16, y: box.y + 36, width: box.width - 32 }, lettering),
      ],
    }),
  };
}

/** Like a card that the uploader has pinned to this moment. */
function popUp({ title, body, source }: NoticeWith<'source'>, { film }: FilmScene): Overlay {
  const [width, lettering] = [380, { size: 16 }];
  return {
    fits: { width, height: 80 + 22 * wrap(body, width - 32, lettering).length },
    draw: (box) => ({
      shapes: [
        { box, fill: '#fff', radius: 10 },
        ...iconTile(film.logo, box.x + 16, box.y + 14, 40, film.color, '#fff'),
        words(title, box.x + 70, box.y + 12, { size: 17, weight: 600 }),
        words(source, box.x + 70, box.y + 37, { size: 12, color: MUTED }),
        icon('X', box.x + width - 28, box.y + 12, 16, MUTED),
        ...prose(body, { x: box.x + 16, y: box.y + 66, width: width - 32 }, lettering),
      ],
    }),
  };
}

export const FILM_STYLES = { 'title-card': titleCard, ticker, 'pop-up': popUp };
