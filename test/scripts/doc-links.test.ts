import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isBroken, linksIn } from '../../scripts/doc-links.mjs';
import { sourceFiles } from '../../scripts/sources.mjs';
import { ROOT } from '../support/product.js';

const read = (file) => readFileSync(join(ROOT, file), 'utf8');

const filesIn = (folder, ending) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => ending.test(name) && !name.includes('node_modules'))
    .map((name) => join(folder, name));

test('every relative link in the docs leads to a file, and to a heading in it', () => {
  const links = linksIn(ROOT);
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter((link) => isBroken(link, ROOT))).toEqual([]);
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
  expect(mentions.filter((link) => isBroken(link, ROOT))).toEqual([]);
});
