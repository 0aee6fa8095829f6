import { join } from 'node:path';
import { replaceFile } from '../matrix/files.js';
import { FILES } from '../matrix/folder.js';
import { joinFolders } from '../matrix/join.js';
import type { Manifest } from '../matrix/manifest.js';
import { type Result, scoreFolder } from '../matrix/results.js';
import { type Warnings, warnByDefault } from './hooks.js';
import type { LabelComparison } from './labels.js';
import { type Summary, summarize } from './summary.js';

export interface Report {
  /** The run folders behind it. */
  dirs: string[];
  results: Result[];
  summary: Summary;
  /** Why a spending limit stopped the work early, if one did. */
  stopped?: string;
  /** From `score`, given labels. */
  labels?: LabelComparison;
}

/** Writes a locked run folder's derived files, from its manifest, traces and votes alone. */
export async function derive(dir: string, manifest: Manifest, warn: (message: string) => void): Promise<Report> {
  const results = [...(await scoreFolder(dir, manifest, warn)).values()];
  const summary = summarize({ results, manifests: [manifest], problems: [] });
  replaceFile(join(dir, FILES.results), results.map((result) => `${JSON.stringify(result)}\n`).join(''));
  replaceFile(join(dir, FILES.summary), `${JSON.stringify(summary, null, 2)}\n`);
  return { dirs: [dir], results, summary };
}

/** Reports on one run folder or on several, such as a sweep's shards. Writes nothing. */
export async function report(dirs: readonly string[], { onWarning = warnByDefault }: Warnings = {}): Promise<Report> {
  const joined = await joinFolders(dirs, onWarning);
  return { dirs: [...dirs], results: joined.results, summary: summarize(joined) };
}
