import { ART, type Art } from './art.js';
import type { Scene } from './scene.js';
import { at, type Shape } from './shape.js';

/** A short film: something moves across a backdrop, under four captions in turn. */
export interface Film {
  channel: string;
  color: string;
  backdrop: keyof typeof BACKDROPS;
  subject: Art;
  captions: readonly [string, string, string, string];
}

export const FRAMES = 8;
export const FRAME_MS = 500;

const [WIDTH, HEIGHT] = [800, 450];

/** The colours of the sky from top to bottom, and what stands in front of it. */
const BACKDROPS = {
  airport: [
    '#4f93d8, #cfe6f7',
    '<path d="M0 330h800v120H0z" fill="#5c6470"/><path d="M40 270h330v60H40zm560-90h26v150h-26z" fill="#dfe5ec"/><path d="M580 150h66l-10 36h-46zM56 284h298v20H56z" fill="#35567d"/>',
  ],
  hills: [
    '#f3b26b, #fbe9c9',
    '<circle cx="620" cy="150" r="52" fill="#fff6dc"/><path d="M0 290 150 170l130 100 140-130 200 150 180-70v230H0z" fill="#7d8fa8"/><path d="M0 305h800v145H0z" fill="#5d8a4e"/><path d="M0 305h800" stroke="#4a4038" stroke-width="7"/>',
  ],
  map: [
    '#1f4f86, #2f7bb8',
    '<path d="M130 110c90-70 200-10 290-40s210 0 230 90-60 90-90 160-190 40-270 10S60 200 130 110z" fill="#69a85f"/><g fill="#fff"><circle cx="250" cy="170" r="6"/><circle cx="470" cy="130" r="6"/><circle cx="420" cy="270" r="6"/></g>',
  ],
  kitchen: [
    '#f1e3cf, #e6d0b0',
    '<path d="M0 100h800M0 170h800M0 240h800M100 30v270m140-270v270m140-270v270m140-270v270m140-270v270" stroke="#dcc7a6" stroke-width="2"/><path d="M0 285h800v165H0z" fill="#8b5e3c"/><path d="M0 280h800v18H0z" fill="#b98553"/>',
  ],
  sea: [
    '#6db6e8, #e4f3fb',
    '<path d="M0 250c90-50 170-40 260 0z" fill="#5f8c6a"/><path d="M0 250h800v200H0z" fill="#1f6fa3"/><path d="M60 300h90m120 20h120m140-30h100" stroke="#9fd0ee" stroke-width="4" stroke-linecap="round"/>',
  ],
  studio: [
    '#2b2f4a, #6a5a96',
    '<path d="M300 0h200l140 320H160z" fill="#fff" opacity=".13"/><ellipse cx="400" cy="305" rx="300" ry="30" fill="#d9d4ee"/>',
  ],
} as const;

export function filmFrame({ channel, color, backdrop, subject, captions }: Film, frame: number): Scene {
  const [sky, scenery] = BACKDROPS[backdrop];
  const viewport = at(0, 0, WIDTH, HEIGHT);
  const shapes: Shape[] = [
    { box: viewport, fill: `linear-gradient(180deg, ${sky})` },
    { box: viewport, view: `0 0 ${WIDTH} ${HEIGHT}`, svg: scenery },
    { box: at(130 + 44 * frame, 140, 200, 200), svg: ART[subject] },
    { box: at(24, 20, 150, 34), fill: color, radius: 5, text: channel, weight: 800, color: '#fff', align: 'center' },
    { box: at(24, 366, 10, 58), fill: color },
    {
      box: at(34, 366, 560, 58),
      fill: '#141a26',
      text: captions[Math.floor((frame * captions.length) / FRAMES)],
      size: 26,
      weight: 600,
      color: '#fff',
      inset: 20,
    },
  ];
  return { ...viewport, color, shapes, controls: [], viewport, room: at(24, 62, 752, 296) };
}
