import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import satori, { type Font } from 'satori';
import sharp, { type Sharp } from 'sharp';

type Style = Record<string, string | number>;

export interface Element {
  type: string;
  props: { style: Style; children?: Element[] | string; src?: string };
}

function box(style: Style, children: Element[] | string): Element {
  // Satori's default, content-box, clips padded content without a word.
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

/** Wraps between words only, so that a path or an address is never split at its punctuation. */
export function paragraph(text: string, style: Style & { fontSize: number }): Element {
  const gaps = { columnGap: style.fontSize * 0.32, rowGap: style.fontSize * 0.3 };
  return row({ flexWrap: 'wrap', ...gaps, ...style }, ...text.split(/\s+/).map((word) => label(word)));
}

export function drawing(svg: string, style: Style & { width: number; height: number }): Element {
  return { type: 'img', props: { style, src: `data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}` } };
}

const FURTHER_SCRIPTS = ['latin-ext', 'cyrillic', 'cyrillic-ext', 'greek', 'greek-ext', 'vietnamese'];

class NoGlyph extends Error {}

function loadFonts(scripts: readonly string[]): Promise<Font[]> {
  const { resolve } = createRequire(import.meta.url);
  return Promise.all(
    scripts.flatMap((script) =>
      ([400, 600, 800] as const).map(async (weight) => ({
        name: `Inter ${script}`,
        weight,
        data: await readFile(resolve(`@fontsource/inter/files/inter-${script}-${weight}-normal.woff`)),
      })),
    ),
  );
}

let latin: Promise<Font[]> | undefined;
let everyScript: Promise<Font[]> | undefined;

/** Text becomes outlines of a packaged font, so the system's fonts can't change the bytes. */
export async function rasterize(width: number, height: number, page: Element): Promise<Sharp> {
  const sized = { ...page, props: { ...page.props, style: { ...page.props.style, width, height } } };
  const layOut = (fonts: Font[]): Promise<string> =>
    satori(sized as Parameters<typeof satori>[0], {
      width,
      height,
      fonts,
      loadAdditionalAsset: (_script, characters) => {
        throw new NoGlyph(`The font has no glyph for "${characters}". It covers Latin, Cyrillic and Greek`);
      },
    });
  latin ??= loadFonts(['latin']);
  const svg = await layOut(await latin).catch(async (error) => {
    if (!(error instanceof NoGlyph)) throw error;
    everyScript ??= loadFonts(['latin', ...FURTHER_SCRIPTS]);
    return layOut(await everyScript);
  });
  return sharp(Buffer.from(svg));
}
