// The relative links in the docs. Given a folder, such as an installed copy, it fails if one of them is dead there.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {{ from: string, path: string, anchor?: string }} Link */

/** @type {(page: string) => string} */
const proseOf = (page) => readFileSync(page, 'utf8').replace(/^ *```.*?^ *```/gms, '');

/**
 * As GitHub makes them: punctuation is dropped, each space is a hyphen, and a repeated heading gets a number.
 * @type {(page: string) => string[]}
 */
function anchorsOf(page) {
  const slugs = [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading = '']) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

/** @type {(link: Link, base: string) => boolean} */
export function isBroken({ path, anchor }, base) {
  if (!existsSync(join(base, path))) return true;
  return anchor !== undefined && !anchorsOf(join(base, path)).includes(anchor);
}

/** Their paths are relative to `base`. @type {(base: string) => Link[]} */
export function linksIn(base) {
  const inFolders = ['docs', 'examples'].flatMap((folder) =>
    readdirSync(join(base, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.md') && !name.includes('node_modules'))
      .map((name) => join(folder, name)),
  );
  return ['README.md', 'CHANGELOG.md', ...inFolders].flatMap((from) =>
    [...proseOf(join(base, from)).matchAll(/\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]+))?\)/g)].map(([, file, anchor]) => ({
      from,
      path: file ? join(dirname(from), file) : from,
      anchor,
    })),
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const base = process.argv[2] ?? '.';
  const links = linksIn(base);
  const broken = links.filter((link) => isBroken(link, base));
  for (const { from, path, anchor } of broken) console.error(`${from} links to ${path}${anchor ? `#${anchor}` : ''}`);
  console.log(`${links.length} links, ${broken.length} dead`);
  process.exitCode = broken.length > 0 ? 1 : 0;
}
