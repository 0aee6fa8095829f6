import type { Box } from '../box.js';
import { ART, type Art } from './art.js';
import { at, buttonShape, INK, MUTED, RULE, type Shape, widthOf } from './shape.js';

/** What a screen is made of. Blocks stand below each other. */
export type Block =
  | { text: readonly string[] }
  | { cards: readonly [title: string, detail: string, art: Art][] }
  | { rows: readonly [label: string, detail: string, art?: Art][] }
  | { switches: readonly [label: string, on: boolean][] }
  | { fields: readonly [label: string, value: string][] }
  | { buttons: readonly string[] }
  | { picture: Art; facts: readonly string[] }
  | { chat: readonly string[] }
  | { console: readonly string[] }
  | { table: readonly (readonly string[])[] };

/** A control that a click can hit. */
export interface Control {
  label: string;
  box: Box;
  field?: boolean;
}

export interface Laid {
  shapes: Shape[];
  controls: Control[];
  height: number;
}

type Of<Key extends string> = Extract<Block, Record<Key, unknown>>[Key];

const TINTS = ['#e7f0fb', '#fbeee2', '#e6f4ea', '#f2e9f8'];

/** Items of one height, below each other. */
function stack<T>(
  items: readonly T[],
  area: Box,
  step: number,
  draw: (item: T, box: Box, i: number) => Partial<Laid>,
): Laid {
  const drawn = items.map((item, i) => draw(item, { ...area, y: area.y + i * step, height: step }, i));
  return {
    shapes: drawn.flatMap((duration) => duration.shapes ?? []),
    controls: drawn.flatMap((block) => block.controls ?? []),
    height: items.length * step,
  };
}

const ruleUnder = (box: Box): Shape => ({ box: at(box.x, box.y + box.height - 1, box.width, 1), fill: RULE });

function cards(items: Of<'cards'>, { x, y, width }: Box): Laid {
  const step = Math.min(250, (width + 16) / items.length);
  const boxes = items.map((_, i) => at(x + i * step, y, step - 16, 200));
  const shapes = items.flatMap(([title, detail, art], i): Shape[] => [
    { box: at(x + i * step, y, step - 16, 130), fill: TINTS[i % TINTS.length], radius: 10 },
    { box: at(x + i * step + step / 2 - 63, y + 10, 110, 110), svg: ART[art] },
    { box: at(x + i * step, y + 140, step - 16, 28), text: title, size: 18, weight: 600 },
    { box: at(x + i * step, y + 170, step - 16, 24), text: detail, size: 16, color: MUTED },
  ]);
  return { shapes, controls: items.map(([label], i) => ({ label, box: boxes[i] as Box })), height: 200 };
}

function rows(items: Of<'rows'>, area: Box): Laid {
  return stack(items, area, 64, ([label, detail, art], box, i) => ({
    controls: [{ label, box: { ...box, height: 62 } }],
    shapes: [
      art
        ? { box: at(box.x, box.y + 12, 38, 38), svg: ART[art] }
        : { box: at(box.x, box.y + 13, 36, 36), radius: 18, fill: ['#8fb4e8', '#eab48a', '#93cfa6', '#c3a4dd'][i % 4] },
      { box: at(box.x + 56, box.y + 7, box.width - 56, 26), text: label, size: 18, weight: 600 },
      { box: at(box.x + 56, box.y + 34, box.width - 56, 22), text: detail, size: 15, color: MUTED },
      ruleUnder(box),
    ],
  }));
}

function switches(items: Of<'switches'>, area: Box, color: string): Laid {
  return stack(items, area, 54, ([label, on], box) => ({
    controls: [{ label, box: { ...box, height: 52 } }],
    shapes: [
      { box, text: label, size: 18 },
      { box: at(box.x + box.width - 48, box.y + 14, 48, 26), radius: 13, fill: on ? color : '#c3c9d4' },
      { box: at(box.x + box.width - (on ? 23 : 45), box.y + 17, 20, 20), radius: 10, fill: '#fff' },
      ruleUnder(box),
    ],
  }));
}

function fields(items: Of<'fields'>, area: Box): Laid {
  return stack(items, { ...area, width: Math.min(area.width, 480) }, 76, ([label, value], { x, y, width }) => {
    const box = at(x, y + 26, width, 42);
    const shapes = [
      { box: at(x, y, width, 24), text: label, size: 15, color: MUTED },
      { box, text: value, inset: 12, fill: '#fff', border: '#c3c9d4', radius: 7 },
    ];
    return { controls: [{ label, box, field: true }], shapes };
  });
}

export function buttons(labels: Of<'buttons'>, { x, y }: Box, color: string): Laid {
  let left = x;
  const controls = labels.map((label) => {
    const box = at(left, y, widthOf(label, 18) + 40, 48);
    left += box.width + 14;
    return { label, box };
  });
  return { controls, shapes: controls.map(({ box, label }, i) => buttonShape(box, label, color, i === 0)), height: 48 };
}

function picture(art: Art, facts: readonly string[], { x, y, width }: Box): Laid {
  const side = Math.min(230, width * 0.38);
  const lines = stack(facts, at(x + side + 22, y + 4, width - side - 22, 0), 34, (text, box, i) => ({
    shapes: [{ box, text, ...(i === 0 ? { size: 24, weight: 600 as const } : { color: MUTED }) }],
  }));
  const drawn = [
    { box: at(x, y, side, side), fill: TINTS[0], radius: 12 },
    { box: at(x + 14, y + 14, side - 28, side - 28), svg: ART[art] },
  ];
  return { ...lines, shapes: [...drawn, ...lines.shapes], height: Math.ceil(Math.max(side, lines.height)) };
}

function chat(messages: Of<'chat'>, area: Box, color: string): Laid {
  return stack(messages, area, 52, (text, { x, y, width }, i) => {
    const wide = widthOf(text, 16) + 12;
    const look = i % 2 ? { fill: color, color: '#fff' } : { fill: '#eceff4' };
    return {
      shapes: [
        { box: at(i % 2 ? x + width - wide : x, y, wide, 42), text, size: 16, radius: 18, align: 'center', ...look },
      ],
    };
  });
}

function terminal(lines: Of<'console'>, area: Box): Laid {
  const height = 30 * lines.length + 28;
  const { shapes } = stack(lines, { ...area, y: area.y + 14 }, 30, (text, box) => ({
    shapes: [{ box, text, inset: 18, color: text.includes('$') ? '#8ff0a4' : '#e3e7ee' }],
  }));
  return { shapes: [{ box: { ...area, height }, fill: '#171b24', radius: 8 }, ...shapes], controls: [], height };
}

/** The first column is twice as wide, and the first row is the heading. */
function table(cells: Of<'table'>, area: Box): Laid {
  return stack(cells, area, 38, (line, box, i) => {
    const unit = box.width / (line.length + 1);
    const drawn = line.map(
      (text, j): Shape => ({
        box: j === 0 ? { ...box, width: 2 * unit } : at(box.x + (j + 1) * unit, box.y, unit, box.height),
        text,
        inset: 10,
        ...(i === 0 ? { weight: 600, fill: '#eef1f6' } : { color: INK }),
        align: j === 0 ? undefined : 'right',
      }),
    );
    return { shapes: [...drawn, ruleUnder(box)] };
  });
}

/** Lays a block out from the top left of `area`, in the app's colour. */
export function layBlock(block: Block, area: Box, color: string): Laid {
  if ('text' in block)
    return stack(block.text, area, 28, (text, box) => ({ shapes: [{ box, text, color: '#3a4455' }] }));
  if ('cards' in block) return cards(block.cards, area);
  if ('rows' in block) return rows(block.rows, area);
  if ('switches' in block) return switches(block.switches, area, color);
  if ('fields' in block) return fields(block.fields, area);
  if ('buttons' in block) return buttons(block.buttons, area, color);
  if ('picture' in block) return picture(block.picture, block.facts, area);
  if ('chat' in block) return chat(block.chat, area, color);
  return 'console' in block ? terminal(block.console, area) : table(block.table, area);
}
