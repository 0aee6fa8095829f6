import type { Icon } from '../icons.js';
import { ART, type Art } from './art.js';
import { type Backdrop, gradient } from './backdrops.js';
import { icon, iconRow, iconTile } from './components.js';
import { picture } from './pictures.js';
import type { Scene } from './scene.js';
import { at, type Shape } from './shape.js';
import { words } from './text.js';

/** A short film in a player: something moves across a backdrop, under four captions in turn. */
export interface Film {
  channel: string;
  logo: Icon;
  color: string;
  title: string;
  /** The line under each caption. */
  strap: string;
  backdrop: Backdrop;
  subject: Art;
  /** Pixels a frame. */
  speed: number;
  captions: readonly [string, string, string, string];
}

export interface FilmScene extends Scene {
  film: Film;
}

export const FRAMES = 8;
export const FRAME_MS = 500;

const [WIDTH, HEIGHT] = [800, 450];

function shade(id: string, y: number, height: number, from: number, to: number): Shape {
  const svg = `${gradient(id, `rgba(0,0,0,${from})`, `rgba(0,0,0,${to})`)}<rect width="800" height="${height}" fill="url(#${id})"/>`;
  return { box: at(0, y, WIDTH, height), view: `0 0 800 ${height}`, svg };
}

function player({ title, logo, color }: Film, frame: number): Shape[] {
  const played = (776 * (frame + 0.5)) / FRAMES;
  return [
    shade('player-top', 0, 70, 0.7, 0),
    shade('player-bottom', 380, 70, 0, 0.85),
    ...iconTile(logo, 14, 10, 30, color, '#fff'),
    words(title, 54, 10, { size: 16, color: '#fff' }, 30),
    ...iconRow(['Clock', 'Share2', 'EllipsisVertical'], 694, 15, 36, '#fff', 20),
    { box: at(12, 411, 776, 3), fill: '#ffffff66' },
    { box: at(12, 411, played, 3), fill: '#f03a3a' },
    { box: at(6 + played, 406, 13, 13), fill: '#f03a3a', radius: 7 },
    { ...icon('Pause', 20, 423, 18, '#fff'), fill: '#fff' },
    ...iconRow(['SkipForward', 'Volume2'], 56, 423, 36, '#fff'),
    words(`0:0${Math.floor((frame * FRAME_MS) / 1000)} / 0:04`, 128, 423, { size: 13, color: '#fff' }),
    ...iconRow(['Captions', 'Settings', 'PictureInPicture2', 'Maximize'], 654, 423, 36, '#fff'),
  ];
}

export function filmFrame(film: Film, frame: number): FilmScene {
  const { channel, color, strap, backdrop, subject, speed, captions } = film;
  const viewport = at(0, 0, WIDTH, HEIGHT);
  const text = captions[Math.floor((frame * captions.length) / FRAMES)];
  const lowerThird: Shape[] = [
    { box: at(24, 338, 124, 62), fill: color, text: channel, size: 16, weight: 800, color: '#fff', align: 'center' },
    { box: at(148, 338, 628, 40), fill: '#f7f8fa', text, size: 22, weight: 600, inset: 16 },
    { box: at(148, 378, 628, 22), fill: '#141a26', text: strap, size: 12, color: '#dfe4ec', inset: 16 },
  ];
  const shapes: Shape[] = [
    picture(backdrop, viewport, 0),
    { box: at(270 + speed * (frame - 4), 116, 260, 220), view: '0 8 100 85', svg: ART[subject] },
    ...player(film, frame),
    ...lowerThird,
  ];
  const needed = lowerThird.map(({ box }) => box);
  return { width: WIDTH, height: HEIGHT, shapes, controls: [], viewport, room: at(24, 52, 752, 280), needed, film };
}
