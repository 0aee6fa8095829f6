import { join } from 'node:path';
import { replaceFile, replaceFileInPieces } from '../matrix/files.js';
import { FILES } from '../matrix/folder.js';
import { joinFolders } from '../matrix/join.js';
import type { Manifest } from '../matrix/manifest.js';
import { type Result, scoreFolder } from '../matrix/results.js';
import { FORMATS } from './formats/table.js';
import { writeReport } from './formats/write.js';
import { checkGates, type Gated, type GateResult, parseGates } from './gates.js';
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
  /** One for each `failOn`. */
  gates?: GateResult[];
  /** From `score`, given labels. */
  labels?: LabelComparison;
  /** From `score`: how the verdicts differ from those that the folder held, if they do. */
  rescored?: string;
}

function* linesOf(results: readonly Result[]): Generator<string> {
  for (let i = 0; i < results.length; i += 100)
    yield results
      .slice(i, i + 100)
      .map((result) => `${JSON.stringify(result)}\n`)
      .join('');
}

/** Writes a locked run folder's derived files, from its manifest, traces and votes alone. */
export async function derive(dir: string, manifest: Manifest, warn: (message: string) => void): Promise<Report> {
  const results = [...(await scoreFolder(dir, manifest, warn)).values()];
  const summary = summarize({ results, manifests: [manifest], problems: [] });
  await replaceFileInPieces(join(dir, FILES.results), linesOf(results));
  replaceFile(join(dir, FILES.summary), `${JSON.stringify(summary, null, 2)}\n`);
  const derived = { dirs: [dir], results, summary };
  await writeReport(derived, 'html', join(dir, FORMATS.html));
  return derived;
}

/** Reports on one run folder or on several, such as a sweep's shards. Writes nothing. */
export async function report(dirs: readonly string[], options: Gated & Warnings = {}): Promise<Report> {
  const gates = parseGates(options.failOn);
  const joined = await joinFolders(dirs, options.onWarning ?? warnByDefault);
  const figures = { results: joined.results, summary: summarize(joined) };
  return { dirs: [...dirs], ...figures, gates: checkGates(gates, figures) };
}
