import { join } from 'node:path';
import { FILES, replaceFile } from '../matrix/folder.js';
import { readManifest } from '../matrix/read-folder.js';
import { type Result, scoreFolder } from '../matrix/results.js';
import { type Summary, summarize } from './summary.js';

export interface Report {
  /** The run folder. */
  dir: string;
  results: Result[];
  summary: Summary;
}

/** Writes a run folder's derived files from its manifest and traces alone. */
export async function derive(dir: string, warn: (message: string) => void): Promise<Report> {
  const manifest = readManifest(dir);
  const results = await scoreFolder(dir, manifest, warn);
  const summary = summarize(results, manifest);
  replaceFile(join(dir, FILES.results), results.map((result) => `${JSON.stringify(result)}\n`).join(''));
  replaceFile(join(dir, FILES.summary), `${JSON.stringify(summary, null, 2)}\n`);
  return { dir, results, summary };
}
