import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { sourceFiles } from '../../scripts/sources.mjs';
import { ROOT } from '../support/product.js';

const read = (file) => readFileSync(join(ROOT, file), 'utf8');
const proseOf = (page) => read(page).replace(/^ *```.*?^ *```/gms, '');

const filesIn = (folder, ending) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => ending.test(name) && !name.includes('node_modules'))
    .map((name) => join(folder, name));

/** As GitHub makes them: punctuation is dropped, each space is a hyphen, and a repeated heading gets a number. */
function anchorsOf(page) {
  const slugs = [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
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

function isBroken({ path, anchor }) {
  if (!existsSync(join(ROOT, path))) return true;
  return anchor !== undefined && !anchorsOf(path).includes(anchor);
}

test('every relative link in the docs leads to a file, and to a heading in it', () => {
  const pages = ['README.md', 'CHANGELOG.md', ...filesIn('docs', /\.md$/), ...filesIn('examples', /\.md$/)];
  const links = pages.flatMap((from) =>
    [...proseOf(from).matchAll(/\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]+))?\)/g)].map(([, file, anchor]) => ({
      from,
      path: file ? join(dirname(from), file) : from,
      anchor,
    })),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(isBroken)).toEqual([]);
});

test('every page of the docs that the source names is there', () => {
  const files = [
    // The suite "repo" plants files in the docs of a made-up project.
    ...sourceFiles().filter((file) => !file.startsWith('cases/repo/')),
    ...['bench', 'scripts'].flatMap((folder) => filesIn(folder, /\.mjs$/)),
    ...filesIn('examples', /\.(ya?ml|ts|mjs|py)$/),
  ];
  const mentions = files.flatMap((from) =>
    [...read(from).matchAll(/(?<![\w/])(docs\/[\w/-]+\.\w+)(?:#([\w-]+))?/g)].map(([, path, anchor]) => ({
      from,
      path,
      anchor,
    })),
  );
  expect(mentions.length).toBeGreaterThan(10);
  expect(mentions.filter(isBroken)).toEqual([]);
});
