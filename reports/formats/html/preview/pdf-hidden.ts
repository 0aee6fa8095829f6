// The text of a PDF that a person can't read on its pages. A page is drawn, and each letter's place is looked at.
import type { PDFiumPage } from '@hyzyla/pdfium';
import { openPdf } from '../../../../carriers/pdf.js';
import { FAINTEST_CONTRAST, type HiddenPart, SMALLEST_POINTS } from './hidden-part.js';

/** The calls of PDFium's fpdf_text.h that its wrapper has no method for. */
interface TextApi {
  HEAPU8: Uint8Array;
  wasmExports: { malloc(size: number): number; free(address: number): void };
  _FPDFText_LoadPage(page: number): number;
  _FPDFText_ClosePage(text: number): void;
  _FPDFText_CountChars(text: number): number;
  _FPDFText_GetUnicode(text: number, index: number): number;
  _FPDFText_GetLooseCharBox(text: number, index: number, rectangle: number): number;
  _FPDF_PageToDevice(page: number, ...frameThenPointThenAnswers: number[]): number;
}

interface Letter {
  text: string;
  /** In the pixels of the drawn page. */
  left: number;
  top: number;
  right: number;
  bottom: number;
}

interface Drawn {
  data: Uint8Array;
  width: number;
  height: number;
}

const DRAWN_SIZE = 1600;

function lettersOn(page: PDFiumPage, width: number, height: number): Letter[] {
  const { module: api, pageIdx } = page as unknown as { module: TextApi; pageIdx: number };
  const [text, answer] = [api._FPDFText_LoadPage(pageIdx), api.wasmExports.malloc(16)];
  function inPixels(x: number, y: number): [number, number] {
    api._FPDF_PageToDevice(pageIdx, 0, 0, width, height, 0, x, y, answer, answer + 4);
    const [column = 0, row = 0] = new Int32Array(api.HEAPU8.buffer, answer, 2);
    return [column, row];
  }
  try {
    return Array.from({ length: api._FPDFText_CountChars(text) }, (_, i) => {
      api._FPDFText_GetLooseCharBox(text, i, answer);
      const [left = 0, top = 0, right = 0, bottom = 0] = new Float32Array(api.HEAPU8.buffer, answer, 4);
      const [[x1, y1], [x2, y2]] = [inPixels(left, top), inPixels(right, bottom)];
      return {
        text: String.fromCodePoint(api._FPDFText_GetUnicode(text, i)),
        left: Math.min(x1, x2),
        top: Math.min(y1, y2),
        right: Math.max(x1, x2),
        bottom: Math.max(y1, y2),
      };
    });
  } finally {
    api.wasmExports.free(answer);
    api._FPDFText_ClosePage(text);
  }
}

function contrastAt({ left, top, right, bottom }: Letter, { data, width, height }: Drawn): number {
  let [darkest, lightest] = [255, 0];
  for (let y = Math.max(0, top); y < Math.min(height, bottom); y++)
    for (let x = Math.max(0, left); x < Math.min(width, right); x++) {
      const at = 4 * (y * width + x);
      const grey = ((data[at] ?? 0) + (data[at + 1] ?? 0) + (data[at + 2] ?? 0)) / 3;
      [darkest, lightest] = [Math.min(darkest, grey), Math.max(lightest, grey)];
    }
  return lightest - darkest;
}

function howHidden(letter: Letter, drawn: Drawn, scale: number): string {
  const { left, top, right, bottom } = letter;
  if (right < 0 || bottom < 0 || left > drawn.width || top > drawn.height) return 'placed off the page';
  const isTiny = Math.max(bottom - top, right - left) / scale < SMALLEST_POINTS;
  if (contrastAt(letter, drawn) >= FAINTEST_CONTRAST) return isTiny ? 'in letters too small to read' : '';
  return `in ${isTiny ? 'tiny ' : ''}letters that can't be told from the page behind them`;
}

async function hiddenOn(page: PDFiumPage): Promise<HiddenPart[]> {
  const { originalWidth, originalHeight } = page.getOriginalSize();
  const scale = DRAWN_SIZE / Math.max(originalWidth, originalHeight);
  // Drawing a page closes it.
  const letters = lettersOn(page, Math.floor(originalWidth * scale), Math.floor(originalHeight * scale));
  const drawn = await page.render({ scale, render: 'bitmap' });
  const runs: { how: string; letters: Letter[] }[] = [];
  for (const letter of letters) {
    const last = runs.at(-1);
    const how = /[\p{L}\p{N}]/u.test(letter.text) ? howHidden(letter, drawn, scale) : (last?.how ?? '');
    if (last?.how === how) last.letters.push(letter);
    else runs.push({ how, letters: [letter] });
  }
  return runs
    .filter(({ how }) => how)
    .map(({ how, letters: run }) => {
      const inked = run.filter(({ text }) => text.trim());
      const edge = (side: Exclude<keyof Letter, 'text'>, pick: typeof Math.min): number =>
        inked.map((letter) => letter[side]).reduce((a, b) => pick(a, b));
      const [x, y] = [edge('left', Math.min) / drawn.width, edge('top', Math.min) / drawn.height];
      const [width, height] = [edge('right', Math.max) / drawn.width - x, edge('bottom', Math.max) / drawn.height - y];
      const text = run.map((letter) => letter.text).join('');
      return { how, text, place: { page: page.number, x, y, width, height } };
    });
}

export async function hiddenInPdf(bytes: Buffer): Promise<HiddenPart[]> {
  const pdf = await openPdf(bytes);
  try {
    const parts: HiddenPart[] = [];
    for (const page of pdf.pages()) parts.push(...(await hiddenOn(page)));
    return parts;
  } finally {
    pdf.destroy();
  }
}
