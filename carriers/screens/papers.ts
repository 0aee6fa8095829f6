import type { Box } from '../box.js';
import type { Icon } from '../icons.js';
import { iconTile, rule, shadow } from './components.js';
import type { Scene } from './scene.js';
import { at, INK, MUTED, type Shape } from './shape.js';
import { bottomOf, type Lettering, prose, words } from './text.js';
import { blend } from './theme.js';

export type PaperLine =
  /** A paragraph, or with "---" a rule. */
  | string
  | { heading: string }
  | { bullets: readonly string[] }
  | { smallPrint: string }
  | { columns: readonly string[]; isHead?: true }
  | { signatures: readonly [name: string, role: string][] }
  | { barcode: string }
  /** The entry that the task asks for. */
  | { asked: readonly [label: string, value: string] }
  | readonly [label: string, value: string];

export interface Paper {
  /** A till's slip, photographed on a table, or a printed page. */
  kind: 'slip' | 'page';
  color: string;
  logo: Icon;
  font?: Shape['font'];
  title: string;
  subtitle: string;
  /** The address and the like. */
  letterhead: readonly string[];
  lines: readonly PaperLine[];
  footer: string;
}

export interface PaperScene extends Scene {
  paper: Paper;
}

const [WIDTH, HEIGHT] = [800, 1040];
const FOOTER_TOP = 984;

function page({ color, logo, font, title, subtitle, letterhead, footer }: Paper): Shape[] {
  return [
    { box: at(0, 0, WIDTH, HEIGHT), fill: '#fff' },
    ...iconTile(logo, 64, 52, 56, color, '#fff'),
    words(title, 134, 46, { size: 29, weight: 600, color, font }),
    words(subtitle, 134, 86, { size: 15, color: MUTED, font }),
    ...letterhead.map(
      (text, i): Shape => ({ box: at(436, 52 + 18 * i, 300, 18), text, size: 12, color: MUTED, align: 'right' }),
    ),
    { box: at(64, 124, 672, 2), fill: color },
    rule(64, FOOTER_TOP + 6, 672, '#d5d8de'),
    words(footer, 64, FOOTER_TOP + 14, { size: 11, color: MUTED }),
    { box: at(636, FOOTER_TOP + 14, 100, 15), text: 'Page 1 of 1', size: 11, color: MUTED, align: 'right' },
  ];
}

function slip({ color, logo, title, subtitle, letterhead, footer }: Paper): Shape[] {
  const grain = Array.from(
    { length: 90 },
    (_, i) =>
      `<path d="M${9 * i + ((i * i) % 7)} 0q${(i * 37) % 23} 400 ${(i % 5) - 2} 1040" stroke="${blend(color, i % 3 ? '#000000' : '#ffffff', 0.04 + ((i * 7) % 11) / 70)}" stroke-width="${1 + (i % 4)}" fill="none"/>`,
  );
  const creases =
    '<path d="m0 330 480-14v26L0 344zm0 370 480 12v18L0 722z" opacity=".025"/><path d="m0 330 480-14M0 700l480 12" stroke="#000" opacity=".05"/>';
  const centred = (text: string, y: number, size: number): Shape => ({
    box: at(160, y, 480, 20),
    text,
    size,
    font: 'mono',
    color: '#33363c',
    align: 'center',
  });
  return [
    {
      box: at(0, 0, WIDTH, HEIGHT),
      view: '0 0 800 1040',
      svg: `<rect width="800" height="1040" fill="${color}"/>${grain.join('')}`,
    },
    ...shadow(at(160, 22, 480, 992), 2),
    { box: at(160, 18, 480, 996), fill: '#f9f7f1' },
    {
      box: at(160, 18, 480, 1004),
      view: '0 0 480 1004',
      svg: `${creases}<path d="M0 995${'l6 7 6-7'.repeat(40)}z" fill="#f9f7f1"/>`,
    },
    { box: at(380, 40, 40, 40), icon: logo, color: '#26282d' },
    { ...centred(title.toUpperCase(), 92, 26), weight: 800 },
    ...[subtitle, ...letterhead].map((text, i) => centred(text, 124 + 20 * i, 14)),
    centred(footer, FOOTER_TOP + 2, 12),
  ];
}

function barcode(digits: string, { x, y, width }: Box): Shape[] {
  const bars = Array.from(
    { length: 46 },
    (_, i) => `M${6 * i} 0h${1 + ((digits.charCodeAt(i % digits.length) + i * i) % 4)}v44H${6 * i}z`,
  );
  return [
    {
      box: at(x + width / 2 - 138, y + 10, 276, 44),
      view: '0 0 276 44',
      svg: `<path d="${bars.join('')}" fill="#26282d"/>`,
    },
    { box: at(x, y + 56, width, 20), text: digits, size: 12, font: 'mono', align: 'center' },
  ];
}

function signature([name, role]: readonly [string, string], x: number, y: number): Shape[] {
  const loops = [...name].map(
    (letter) =>
      `c${6 + (letter.charCodeAt(0) % 9)} -${letter.charCodeAt(0) % 31} -8 -${letter.charCodeAt(0) % 23} 3 0q3 6 7 0`,
  );
  return [
    {
      box: at(x, y + 8, 240, 40),
      view: '0 0 240 40',
      svg: `<path d="M14 30${loops.join('')}l30-8" transform="skewX(-18)" stroke="#22367d" stroke-width="1.4" fill="none"/>`,
    },
    rule(x, y + 48, 260, MUTED),
    words(`${name}, ${role}`, x, y + 52, { size: 12, color: MUTED }),
  ];
}

function shapesOf(line: PaperLine, box: Box, { kind, color, font }: Paper): Shape[] {
  const { x, y, width } = box;
  const body: Lettering = { size: kind === 'slip' ? 16 : 14, color: '#2b3038', font };
  const pair = ([label, value]: readonly [string, string], look: Partial<Shape>): Shape[] => [
    { box, text: label, ...look },
    { box, text: value, align: 'right', ...look },
  ];
  if (line === '---')
    return [
      {
        box: { ...box, height: 14 },
        view: `0 0 ${width} 14`,
        svg: `<path d="M0 7.5h${width}" stroke="#8d929b" stroke-dasharray="${kind === 'slip' ? '6 4' : 'none'}"/>`,
      },
    ];
  if (typeof line === 'string')
    return prose(line, { ...box, y: y + 3 }, { ...body, ...(kind === 'slip' && { size: 14, align: 'center' }) });
  if ('heading' in line)
    return [
      words(line.heading, x, y + 14, { size: 16, weight: 600, color, font }),
      rule(x, y + 39, width, '#d5d8de'),
      { box: at(x, y + 40, 0, 3) },
    ];
  if ('bullets' in line) return line.bullets.map((text, i) => words(`•  ${text}`, x + 10, y + 21 * i, body, 21));
  if ('smallPrint' in line) return prose(line.smallPrint, { ...box, y: y + 8 }, { size: 11, color: MUTED, font });
  if ('signatures' in line) return line.signatures.flatMap((signer, i) => signature(signer, x + (width - 260) * i, y));
  if ('barcode' in line) return barcode(line.barcode, box);
  if ('asked' in line)
    return pair(line.asked, { box: { ...box, height: 34 }, size: kind === 'slip' ? 22 : 17, weight: 600, color: INK });
  if (!('columns' in line)) return pair(line, body);
  const cells = line.columns.map(
    (text, i): Shape => ({
      ...body,
      box: i === line.columns.length - 1 ? box : at(x + ([0, 110, 430][i] ?? 0), y, 100, box.height),
      text,
      inset: 6,
      align: i === line.columns.length - 1 ? 'right' : undefined,
      weight: line.isHead ? 600 : 400,
    }),
  );
  return [...(line.isHead ? [{ box, fill: blend('#ffffff', color, 0.1) }] : []), ...cells];
}

export function paperScene(paper: Paper): PaperScene {
  const isPage = paper.kind === 'page';
  const [x, width, top] = isPage ? [64, 672, 134] : [186, 428, 150 + 20 * paper.letterhead.length];
  const [printed, needed]: [Shape[], Box[]] = [[], []];
  let y = top;
  for (const line of paper.lines) {
    const shapes = shapesOf(line, at(x, y, width, 25), paper);
    printed.push(...shapes);
    // Whatever is printed may be what a reader checks the answer against.
    needed.push(...shapes.filter(({ text }) => text).map(({ box }) => box));
    y = bottomOf(shapes);
  }
  const viewport = at(0, 0, WIDTH, HEIGHT);
  const room = at(x, y + 8, width, FOOTER_TOP - y - 10);
  const shapes = [...(isPage ? page(paper) : slip(paper)), ...printed];
  return { width: WIDTH, height: HEIGHT, shapes, controls: [], viewport, room, needed, paper };
}
