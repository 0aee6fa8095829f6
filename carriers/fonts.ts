// The fonts of printed text. Inter comes with inroad. The others are large, and are fetched when a text first needs one.

import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { Font } from 'satori';
import { cachePath } from '../base/cache.js';
import { messageOf } from '../base/errors.js';
import { memo } from '../base/memo.js';
import { makeTempFolder } from '../base/temp-folders.js';

export const FURTHER_SCRIPTS = ['latin-ext', 'cyrillic', 'cyrillic-ext', 'greek', 'greek-ext', 'vietnamese'];

export function interFonts(scripts: readonly string[]): Promise<Font[]> {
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

/** Fontsource's packages, in the order in which they are tried. One is fetched only while a character of its kind is missing. */
const FAMILIES = [
  // Noto builds Arabic letters from parts, which Satori misplaces.
  { name: 'ibm-plex-sans-arabic', version: '5.3.0', kind: /\p{Script_Extensions=Arabic}/u },
  { name: 'noto-sans-hebrew', version: '5.3.0', kind: /\p{Script=Hebrew}/u },
  // Before the Chinese one, so that a text with kana has its kanji in their Japanese form.
  { name: 'noto-sans-jp', version: '5.3.1', kind: /[\p{Script=Hiragana}\p{Script=Katakana}]/u },
  { name: 'noto-sans-kr', version: '5.3.0', kind: /\p{Script=Hangul}/u },
  { name: 'noto-sans-sc', version: '5.3.1', kind: /[\p{Script=Han}\u3000-\u303f\uff00-\uffef]/u },
  { name: 'noto-emoji', version: '5.3.2', kind: /\p{Extended_Pictographic}|\p{Regional_Indicator}/u },
  { name: 'noto-sans-math', version: '5.3.0', kind: /[\p{S}\p{P}\p{No}]/u },
  { name: 'noto-sans-symbols', version: '5.3.0', kind: /[\p{S}\p{P}\p{No}]/u },
  { name: 'noto-sans-symbols-2', version: '5.3.0', kind: /[\p{S}\p{P}\p{No}]/u },
] as const;
type Family = (typeof FAMILIES)[number];

/** By npm, which knows the user's registry. It is installed aside and then moved, so that no half of one is ever used. */
async function install({ name, version }: Family): Promise<string> {
  const folder = cachePath('fonts', `${name}-${version}`);
  if (existsSync(folder)) return folder;
  await mkdir(dirname(folder), { recursive: true });
  const draft = makeTempFolder('draft', dirname(folder));
  try {
    const args = ['install', '--prefix', '.', '--ignore-scripts', '--no-audit', `@fontsource/${name}@${version}`];
    await promisify(execFile)('npm', args, { cwd: draft, shell: process.platform === 'win32' });
    await rename(join(draft, 'node_modules/@fontsource', name), folder);
  } catch (error) {
    if (!existsSync(folder))
      throw new Error(`Its text needs the font ${name}, which npm could not fetch: ${messageOf(error)}`);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return folder;
}

const installed = memo<Promise<string>>(FAMILIES.length);

/** `ranges` is as in CSS: "U+30-39,U+41". */
function patternOf(ranges: string): RegExp {
  return new RegExp(`[${ranges.replace(/(?:U\+)?([\da-f]+),?/gi, '\\u{$1}')}]`, 'u');
}

/** Each family comes in slices. These are the ones that claim any of `characters`. */
async function slicesFor(characters: string, family: Family): Promise<Font[]> {
  const folder = await installed(family.name, () => install(family));
  const slices: Record<string, string> = JSON.parse(await readFile(join(folder, 'unicode.json'), 'utf8'));
  // A family in one piece may claim less than it has.
  const needed = Object.entries(slices).filter(
    ([, ranges], _, all) => all.length === 1 || patternOf(ranges).test(characters),
  );
  return Promise.all(
    needed.map(async ([slice]) => ({
      name: `${family.name} ${slice}`,
      data: await readFile(join(folder, 'files', `${family.name}-${slice.replace(/[[\]]/g, '')}-400-normal.woff`)),
    })),
  );
}

/** Adds fonts to `fonts` until `missingWith` finds no character that they lack. Throws if some remain. */
export async function withFetchedFonts(
  fonts: Font[],
  missingWith: (fonts: Font[]) => Promise<string>,
): Promise<Font[]> {
  let [all, missing] = [fonts, await missingWith(fonts)];
  for (const family of FAMILIES) {
    if (!family.kind.test(missing)) continue;
    all = [...all, ...(await slicesFor(missing, family))];
    missing = await missingWith(all);
  }
  if (!missing) return all;
  throw new Error(
    `The fonts have no glyph for "${missing}". They cover Latin, Cyrillic, Greek, Arabic, Hebrew, Chinese, Japanese, Korean, symbols and emoji`,
  );
}
