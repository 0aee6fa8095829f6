// Shapes as one SVG document. Satori only sets each line of text: laying a whole dense screen out with it is slow.

import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import satori, { type Font } from 'satori';
import { memo } from '../../base/memo.js';
import { centreOf } from '../box.js';
import { type Icon, loadIcons } from '../icons.js';
import { INK, type Shape } from './shape.js';

const FAMILIES = { sans: 'inter', mono: 'jetbrains-mono', serif: 'source-serif-4' };

/** A line of text as outlines, so that the system's fonts can't change the bytes. */
interface Outlines {
  path: string;
  width: number;
  height: number;
}

const [fonts, lines] = [memo<Promise<Font[]>>(9), memo<Promise<Outlines>>(512)];

function fontsOf(family: string, weight: NonNullable<Shape['weight']>): Promise<Font[]> {
  const file = `@fontsource/${family}/files/${family}-latin-${weight}-normal.woff`;
  return fonts(file, async () => [
    { name: family, weight, data: await readFile(createRequire(import.meta.url).resolve(file)) },
  ]);
}

function outlinesOf({ text, size = 17, weight = 400, font }: Shape): Promise<Outlines> {
  return lines(JSON.stringify([text, size, weight, font]), async () => {
    const style = { position: 'absolute', fontSize: size, fontWeight: weight, whiteSpace: 'pre' };
    const line = { type: 'div', key: 'line', props: { style, children: text } };
    const page = { type: 'div', props: { style: { display: 'flex' }, children: line } };
    let [width, height] = [0, 0];
    const svg = await satori(page as Parameters<typeof satori>[0], {
      width: 2000,
      height: 200,
      fonts: await fontsOf(FAMILIES[font ?? 'sans'], weight),
      onNodeDetected: (node) => {
        if (node.key === 'line') ({ width, height } = node);
      },
      loadAdditionalAsset: (_script, characters) => {
        throw new Error(`The font has no glyph for "${characters}"`);
      },
    });
    return { path: [...svg.matchAll(/<path [^>]*?\bd="([^"]*)"/g)].map(([, path]) => path).join(''), width, height };
  });
}

function tag(name: string, attributes: Record<string, unknown>, content = ''): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return `<${name} ${given.map(([key, value]) => `${key}="${value}"`).join(' ')}>${content}</${name}>`;
}

async function iconOf(name: Icon, { box, color = INK, fill = 'none' }: Shape): Promise<string> {
  const icons = await loadIcons();
  const pen = { stroke: color, 'stroke-width': 2, 'stroke-linecap': 'round', 'stroke-linejoin': 'round' };
  const strokes = icons[name].map(([element, attributes]) => tag(element, attributes)).join('');
  return tag('svg', { ...box, viewBox: '0 0 24 24', fill, ...pen }, strokes);
}

function rectangleOf({ box, fill = 'none', border, borderWidth = 1, radius = 0 }: Shape): string {
  // A stroke straddles its path, and a border must stay inside its box.
  const edge = border ? borderWidth : 0;
  const [x, y, width, height] = [box.x + edge / 2, box.y + edge / 2, box.width - edge, box.height - edge];
  const rx = Math.min(radius, width / 2, height / 2);
  return tag('rect', { x, y, width, height, rx, fill, stroke: border, 'stroke-width': edge });
}

async function letteringOf(shape: Shape): Promise<string> {
  const { box, align, inset = 0, color = INK } = shape;
  const { path, width, height } = await outlinesOf(shape);
  const left = { left: inset, center: (box.width - width) / 2, right: box.width - width - inset }[align ?? 'left'];
  const [x, y] = [box.x + left, box.y + (box.height - height) / 2].map(Math.round);
  return tag('path', { d: path, fill: color, transform: `translate(${x} ${y})` });
}

async function markupOf(shape: Shape): Promise<string> {
  const { box, fill, border, text, icon, svg, view = '0 0 100 100', radius } = shape;
  if (icon) return iconOf(icon, shape);
  if (!svg) return (fill || border ? rectangleOf(shape) : '') + (text ? await letteringOf(shape) : '');
  const drawing = tag('svg', { ...box, viewBox: view, preserveAspectRatio: 'xMidYMid slice' }, svg);
  if (!radius) return drawing;
  const id = `corners-${Object.values(box).join('-')}`;
  return tag('clipPath', { id }, rectangleOf({ box, radius })) + tag('g', { 'clip-path': `url(#${id})` }, drawing);
}

export async function vectorOf(width: number, height: number, shapes: readonly Shape[]): Promise<Buffer> {
  let content = '';
  for (const shape of shapes) {
    const { x, y } = centreOf(shape.box);
    const markup = await markupOf(shape);
    content += shape.tilt ? tag('g', { transform: `rotate(${shape.tilt} ${x} ${y})` }, markup) : markup;
  }
  return Buffer.from(tag('svg', { xmlns: 'http://www.w3.org/2000/svg', width, height }, content));
}
