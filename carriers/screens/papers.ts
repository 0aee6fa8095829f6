import type { Scene } from './scene.js';
import { at, INK, MUTED, type Shape } from './shape.js';

/** A line of a document: a heading, a rule, plain text, or a label with its value at the right. */
export type PaperLine = { heading: string } | '---' | string | readonly [label: string, value: string, strong?: true];

export interface Paper {
  /** A till's slip, photographed on a table, or a printed page. */
  kind: 'slip' | 'page';
  color: string;
  title: string;
  subtitle: string;
  lines: readonly PaperLine[];
}

const [WIDTH, HEIGHT] = [800, 1040];

function sheet({ kind, color, title, subtitle }: Paper): Shape[] {
  if (kind === 'page') {
    return [
      { box: at(0, 0, WIDTH, HEIGHT), fill: '#fff' },
      { box: at(0, 0, WIDTH, 150), fill: color },
      { box: at(70, 34, 660, 52), text: title, size: 34, weight: 800, color: '#fff' },
      { box: at(70, 90, 660, 30), text: subtitle, size: 19, color: '#fff' },
    ];
  }
  const teeth = Array.from({ length: 28 }, () => 'l10 9 10-9').join('');
  return [
    { box: at(0, 0, WIDTH, HEIGHT), fill: `linear-gradient(150deg, ${color}, #4a3a2e)` },
    { box: at(126, 34, 560, 976), fill: '#00000030' },
    { box: at(120, 26, 560, 976), fill: '#fcfbf6' },
    { box: at(120, 1001, 560, 10), view: '0 0 560 10', svg: `<path d="M0 0${teeth}z" fill="#fcfbf6"/>` },
    { box: at(120, 62, 560, 48), text: title.toUpperCase(), size: 29, weight: 800, align: 'center' },
    { box: at(120, 112, 560, 28), text: subtitle, color: MUTED, align: 'center' },
  ];
}

export function paperScene(paper: Paper): Scene {
  const [x, width] = paper.kind === 'page' ? [70, 660] : [156, 488];
  const lines = paper.lines.flatMap((line, i): Shape[] => {
    const box = at(x, 176 + 38 * i, width, 36);
    if (line === '---') return [{ box: at(x, box.y + 18, width, 1), fill: '#a9afba' }];
    if (typeof line === 'string') return [{ box, text: line, size: 18, color: '#39424f' }];
    if ('heading' in line)
      return [{ box, text: line.heading, size: 21, weight: 800, color: paper.kind === 'page' ? paper.color : INK }];
    const look = line[2] ? ({ size: 22, weight: 600 } as const) : { size: 19 };
    return [
      { box, text: line[0], ...look },
      { box, text: line[1], align: 'right', ...look },
    ];
  });
  const top = 186 + 38 * paper.lines.length;
  const viewport = at(0, 0, WIDTH, HEIGHT);
  return {
    ...viewport,
    color: paper.color,
    shapes: [...sheet(paper), ...lines],
    controls: [],
    viewport,
    room: at(x, top, width, 986 - top),
  };
}
