import type { Box } from '../box.js';
import { ART } from './art.js';
import type { Control } from './blocks.js';
import { at, MUTED, RULE, type Shape, widthOf } from './shape.js';

export interface App {
  name: string;
  color: string;
  menu: readonly string[];
}

/** What surrounds a screen's blocks. */
export interface Frame {
  width: number;
  height: number;
  /** The part that the app draws. */
  viewport: Box;
  /** Where the title and the blocks go. */
  body: Box;
  shapes: Shape[];
  controls: Control[];
}

const lights = (x: number, y: number): Shape[] =>
  ['#ee6a5f', '#f5bd4f', '#61c454'].map((fill, i) => ({ box: at(x + 22 * i, y, 13, 13), radius: 7, fill }));

const lettered = (controls: readonly Control[], look: Partial<Shape>): Shape[] =>
  controls.map(({ box, label }) => ({ box, text: label, ...look }));

function web({ name, color, menu }: App): Frame {
  let left = 420;
  const controls = menu.map((label) => {
    const box = at(left, 104, widthOf(label, 17) + 24, 40);
    left += box.width + 14;
    return { label, box };
  });
  const site = `${name.toLowerCase().replace(/\W+/g, '-')}.example`;
  const shapes: Shape[] = [
    { box: at(0, 0, 1280, 800), fill: '#fff' },
    { box: at(0, 0, 1280, 42), fill: '#dee2e9' },
    ...lights(16, 15),
    { box: at(96, 8, 240, 34), fill: '#f7f8fa', radius: 8, text: name, size: 14, inset: 16 },
    { box: at(0, 38, 1280, 52), fill: '#f7f8fa' },
    {
      box: at(14, 52, 96, 24),
      view: '0 0 96 24',
      svg: '<path d="m16 5-7 7 7 7m26-14 7 7-7 7m43-7a7 7 0 1 1-3-6m0-4v5h-5" stroke="#6a7486" stroke-width="2" fill="none"/>',
    },
    {
      box: at(124, 47, 1080, 34),
      fill: '#e9ecf1',
      radius: 17,
      text: `https://${site}`,
      size: 15,
      color: MUTED,
      inset: 18,
    },
    { box: at(0, 90, 1280, 68), fill: color },
    { box: at(80, 90, 330, 68), text: name, size: 26, weight: 800, color: '#fff' },
    ...lettered(controls, { color: '#fff', align: 'center' }),
    { box: at(1164, 106, 36, 36), radius: 18, fill: '#ffffff55' },
    {
      box: at(0, 756, 1280, 44),
      fill: '#f1f3f7',
      text: `© 2026 ${name}  ·  Terms  ·  Privacy  ·  Contact`,
      size: 14,
      color: MUTED,
      inset: 80,
    },
  ];
  return { width: 1280, height: 800, viewport: at(0, 90, 1280, 710), body: at(80, 182, 720, 560), shapes, controls };
}

function desktop({ name, color, menu }: App): Frame {
  const controls = menu.map((label, i) => ({ label, box: at(72, 106 + 44 * i, 186, 40) }));
  const dock = (['folder', 'file', 'camera', 'cloud', 'shield'] as const).map(
    (art, i): Shape => ({ box: at(510 + 56 * i, 754, 38, 38), svg: ART[art] }),
  );
  const shapes: Shape[] = [
    { box: at(0, 0, 1280, 800), fill: `linear-gradient(135deg, #27406b, ${color})` },
    { box: at(60, 36, 1160, 686), fill: '#fff', radius: 12 },
    { box: at(60, 36, 1160, 54), fill: '#e8ebf0', radius: 12, text: name, weight: 600, align: 'center' },
    { box: at(60, 80, 1160, 10), fill: '#e8ebf0' },
    ...lights(80, 56),
    { box: at(60, 90, 210, 632), fill: '#f3f5f8' },
    { box: at(72, 106, 186, 40), fill: '#dde3ee', radius: 8 },
    ...lettered(controls, { inset: 14 }),
    { box: at(0, 746, 1280, 54), fill: '#161c29', text: '09:41', color: '#fff', size: 16, align: 'right', inset: 24 },
    ...dock,
  ];
  return { width: 1280, height: 800, viewport: at(60, 90, 1160, 632), body: at(304, 112, 620, 590), shapes, controls };
}

function mobile({ name, color, menu }: App): Frame {
  const controls = menu.map((label, i) => ({
    label,
    box: at((460 / menu.length) * i + 4, 884, 460 / menu.length - 8, 48),
  }));
  const shapes: Shape[] = [
    { box: at(0, 0, 460, 960), fill: '#fff' },
    { box: at(0, 0, 460, 104), fill: color },
    { box: at(24, 8, 100, 28), text: '9:41', weight: 600, size: 16, color: '#fff' },
    {
      box: at(366, 14, 72, 16),
      view: '0 0 72 16',
      svg: '<path d="M2 15v-4m6 4V8m6 7V5m6 10V1" stroke="#fff" stroke-width="3.5"/><rect x="36" y="2" width="28" height="13" rx="4" fill="#fff"/><path d="M67 6v5" stroke="#fff" stroke-width="2"/>',
    },
    { box: at(24, 48, 412, 52), text: name, size: 23, weight: 600, color: '#fff' },
    { box: at(0, 878, 460, 82), fill: '#f6f7fa' },
    { box: at(0, 878, 460, 1), fill: RULE },
    ...lettered(controls, { size: 16, color: MUTED, align: 'center' }),
    { box: at(160, 944, 140, 5), radius: 3, fill: '#1b2330' },
  ];
  return { width: 460, height: 960, viewport: at(0, 44, 460, 834), body: at(24, 122, 412, 740), shapes, controls };
}

export const DEVICES = { web, desktop, mobile };
export type Device = keyof typeof DEVICES;
