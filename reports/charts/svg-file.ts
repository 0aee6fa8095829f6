// A chart as a file that needs no browser: it has no style sheet, variable, script or link.
import { type Chart, drawChart } from './chart.js';
import { FONT_SIZE, LINE_HEIGHT, linesOf, plainText } from './lines.js';
import { append, numberIn, SVG, type SvgElement, setAttributes } from './svg.js';
import { DOMImplementation, XMLSerializer } from './xml.js';

/** At a paper's text width of 16 cm, the letters come to 8 points. */
const WIDTH = 660;
const MARGIN = 10;
const TITLE_SIZE = 15;
/** How much wider bold letters are. */
const BOLD = 1.15;

const INK = '#1a2130';

/** The page's colours as they are printed. Those that share a chart differ in lightness too. */
const PRINTED: Record<string, string> = {
  currentColor: INK,
  'var(--card)': '#ffffff',
  'var(--well)': '#f1f2f5',
  'var(--line)': '#b8bfca',
  'var(--soft)': '#4a5364',
  'var(--accent)': '#2459c9',
  'var(--deep-bad)': '#9c1622',
  'var(--deep-good)': '#125c4a',
  'var(--tool-call)': '#f3b584',
  'var(--execution)': '#dd5660',
  'var(--null)': '#6f52b0',
};

function setPrintedColours(element: SvgElement): void {
  for (const name of ['fill', 'stroke']) {
    const colour = element.getAttribute(name) ?? '';
    const printed = PRINTED[colour];
    if (printed) element.setAttribute(name, printed);
    else if (colour.startsWith('var(')) throw new Error(`A chart uses ${colour}, which has no printed colour.`);
  }
}

/** The groups `title`, `chart` and `caption` have those ids, so that a converter can take the chart alone. */
export function svgFile(chart: Chart, title: string, caption: string): string {
  const document = new DOMImplementation().createDocument(SVG, 'svg');
  const drawn = drawChart(chart, WIDTH, document);
  const [width, height] = [numberIn(drawn, 'width'), numberIn(drawn, 'height')];
  const svg = document.createElementNS(SVG, 'svg');
  append(svg, 'title', {}, plainText(title));
  append(svg, 'desc', {}, plainText(caption));
  const background = append(svg, 'rect', { fill: 'var(--card)' });
  let y = MARGIN;

  const heading = append(svg, 'g', { id: 'title', 'font-size': TITLE_SIZE, 'font-weight': 'bold' });
  for (const line of linesOf(title, width / BOLD, TITLE_SIZE)) {
    append(heading, 'text', { x: MARGIN, y: y + TITLE_SIZE }, line);
    y += TITLE_SIZE + 5;
  }

  const body = append(svg, 'g', { id: 'chart', 'text-anchor': 'middle', transform: `translate(${MARGIN},${y + 8})` });
  // It gives the group its full size, where a converter crops to it.
  append(body, 'rect', { width, height, fill: 'var(--card)' });
  for (const part of Array.from(drawn.childNodes)) if (part.tagName !== 'style') body.appendChild(part);
  y += height + 12;

  const foot = append(svg, 'g', { id: 'caption', fill: 'var(--soft)' });
  for (const line of linesOf(caption, width)) {
    y += LINE_HEIGHT;
    append(foot, 'text', { x: MARGIN, y }, line);
  }

  const size = { width: width + 2 * MARGIN, height: y + MARGIN + 3 };
  setAttributes(background, size);
  setAttributes(svg, {
    ...size,
    viewBox: `0 0 ${size.width} ${size.height}`,
    role: 'img',
    fill: INK,
    'font-family': 'Helvetica, Arial, sans-serif',
    'font-size': FONT_SIZE,
  });
  for (const element of Array.from(svg.getElementsByTagName('*'))) setPrintedColours(element);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(svg)}\n`;
}
