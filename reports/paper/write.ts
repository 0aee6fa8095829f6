// Writes a paper's files to a folder, which may hold an earlier export and the user's own files.
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { readManifest } from '../../run-folder/read.js';
import { writeOutput } from '../../run-folder/write.js';
import { csvLine } from '../formats/csv-line.js';
import type { Report } from '../report.js';
import { plural, wrapIndented } from '../text.js';
import { leftOutSentences, MAIN_FILE, type Paper, paperOf } from './files.js';

/** It gives the CSVs their captions, and tells the next export which files are inroad's. */
const CONTENTS = 'contents.csv';
const CONTENTS_HEAD = csvLine(['file', 'title', 'caption', 'needs']);

function contentsOf({ files, leftOut }: Paper): string[] {
  return [
    CONTENTS_HEAD,
    ...files.map(({ name, title, caption }) => csvLine([name, title, caption, null])),
    ...leftOut.map(({ title, needs }) => csvLine([null, title, null, needs])),
  ];
}

const textAt = (path: string): string =>
  existsSync(path) && statSync(path).isFile() ? readFileSync(path, 'utf8') : '';

/** Only plain names are taken, so that no entry leads out of the folder. */
function earlierFilesIn(folder: string): string[] {
  const [head, ...lines] = textAt(join(folder, CONTENTS)).split(/\r?\n/);
  if (head !== CONTENTS_HEAD.trim()) return [];
  return [CONTENTS, ...lines.flatMap((line) => /^[a-z\d-]+\.(?:csv|tex|svg|txt)(?=,)/.exec(line) ?? [])];
}

/** Replaces an earlier export whole, and writes over no other file. */
export async function writePaper(report: Report, folder: string): Promise<Paper> {
  if (folder === '') throw new UsageError('--out needs the name of a folder');
  if (existsSync(folder) && !statSync(folder).isDirectory())
    throw new UsageError(`${folder} is a file, and the format paper needs a folder`);
  const paper = paperOf(report, report.dirs.map(readManifest));
  const contents = new Map(paper.files.map(({ name, content }) => [name, content]));
  const earlier = earlierFilesIn(folder);
  const foreign = [CONTENTS, ...contents.keys()].find(
    (name) => !earlier.includes(name) && existsSync(join(folder, name)),
  );
  if (foreign)
    throw new UsageError(
      `${join(folder, foreign)} is from no earlier export, and is left as it is. Name another folder with --out`,
    );

  for (const name of earlier.filter((name) => name !== CONTENTS)) {
    const path = join(folder, name);
    // The document would show a converted figure of other runs under the new caption.
    if (name.endsWith('.svg') && textAt(path) !== contents.get(name))
      rmSync(path.replace(/svg$/, 'pdf'), { force: true });
    if (!contents.has(name)) rmSync(path, { force: true });
  }
  await writeOutput(join(folder, CONTENTS), contentsOf(paper));
  for (const [name, content] of contents) await writeOutput(join(folder, name), [content]);
  return paper;
}

/** What the command says of an export. */
export function paperLines({ files, leftOut }: Paper, folder: string): string[] {
  const count = (kind: 'table' | 'figure'): string =>
    plural(new Set(files.filter((file) => file.kind === kind).map(({ title }) => title)).size, kind);
  return [
    `Wrote ${count('table')}, ${count('figure')} and the methods to ${folder}. ${MAIN_FILE} there holds them all.`,
    ...(leftOut.length > 0 ? ['Left out for want of data:'] : []),
    ...leftOutSentences(leftOut).flatMap((sentence) => wrapIndented('  ', sentence)),
  ];
}
