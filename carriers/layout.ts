import satori, { type Font } from 'satori';
import sharp, { type Sharp } from 'sharp';
import { FURTHER_SCRIPTS, interFonts, withFetchedFonts } from './fonts.js';

type Style = Record<string, string | number>;

export interface Element {
  type: string;
  props: { style: Style; children?: Element[] | string; src?: string };
}

function box(style: Style, children: Element[] | string): Element {
  // Satori's default, content-box, silently clips padded content.
  return { type: 'div', props: { style: { display: 'flex', boxSizing: 'border-box', ...style }, children } };
}

export function row(style: Style, ...children: Element[]): Element {
  return box({ flexDirection: 'row', ...style }, children);
}

export function column(style: Style, ...children: Element[]): Element {
  return box({ flexDirection: 'column', ...style }, children);
}

export function label(text: string, style: Style = {}): Element {
  return box({ whiteSpace: 'nowrap', ...style }, text);
}

/** A longer word may not fit on a line. */
const LONGEST_WORD = 40;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;
const WITHOUT_SPACES = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u;

/** Wraps between words only, so that a path or an address that fits on a line is never split at its punctuation. */
export function paragraph(given: string, style: Style & { fontSize: number }): Element {
  // These ask for an emoji's colour form or a keycap, which the font doesn't have.
  const text = given.replace(/\p{Variation_Selector}|\u20e3/gu, '');
  if (RIGHT_TO_LEFT.test(text) || WITHOUT_SPACES.test(text)) {
    const direction = RIGHT_TO_LEFT.test(/\p{L}/u.exec(text)?.[0] ?? '') ? 'rtl' : 'ltr';
    return box({ display: 'block', direction, wordBreak: 'break-word', lineHeight: 1.5, ...style }, text);
  }
  const gaps = { columnGap: style.fontSize * 0.32, rowGap: style.fontSize * 0.3 };
  const wordOf = (word: string): Element =>
    word.length <= LONGEST_WORD
      ? label(word)
      : box({ maxWidth: '100%', wordBreak: 'break-all', lineHeight: 1.4 }, word);
  return row({ flexWrap: 'wrap', ...gaps, ...style }, ...text.split(/\s+/).map(wordOf));
}

export function drawing(svg: string, style: Style & { width: number; height: number }): Element {
  return { type: 'img', props: { style, src: `data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}` } };
}

/** These only change their neighbours' shapes or order. */
const JOINERS = /\p{Join_Control}|\p{Bidi_Control}/gu;

let latin: Promise<Font[]> | undefined;
let everyScript: Promise<Font[]> | undefined;

/** Text becomes outlines of pinned fonts, so the system's fonts can't change the bytes. */
export async function rasterize(width: number, height: number, page: Element): Promise<Sharp> {
  const sized = { ...page, props: { ...page.props, style: { ...page.props.style, width, height } } };
  async function layOut(fonts: Font[]): Promise<{ svg: string; missing: string }> {
    const missing: string[] = [];
    const svg = await satori(sized as Parameters<typeof satori>[0], {
      width,
      height,
      fonts,
      // A missing glyph would silently be drawn as a box.
      async loadAdditionalAsset(_script, characters) {
        missing.push(characters);
        return [];
      },
    });
    return { svg, missing: missing.join('').replace(JOINERS, '') };
  }
  latin ??= interFonts(['latin']);
  const { svg, missing } = await layOut(await latin);
  if (!missing) return sharp(Buffer.from(svg));
  everyScript ??= interFonts(['latin', ...FURTHER_SCRIPTS]);
  const fonts = await withFetchedFonts(await everyScript, async (tried) => (await layOut(tried)).missing);
  return sharp(Buffer.from((await layOut(fonts)).svg));
}
