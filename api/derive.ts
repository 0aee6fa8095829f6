import { join } from 'node:path';
import { replaceFile, replaceFileSync } from '../base/atomic-write.js';
import { checkGates, parseGates } from '../reports/analysis/gates.js';
import { summarize } from '../reports/analysis/summary.js';
import { FORMATS } from '../reports/formats/table.js';
import { writeReport } from '../reports/formats/write.js';
import type { Report } from '../reports/report.js';
import { FILES } from '../run-folder/files.js';
import type { Manifest } from '../run-folder/manifest.js';
import { type Result, scoreFolder } from '../run-folder/results.js';

function* linesOf(results: readonly Result[]): Generator<string> {
  for (let i = 0; i < results.length; i += 100)
    yield results
      .slice(i, i + 100)
      .map((result) => `${JSON.stringify(result)}\n`)
      .join('');
}

/** Writes a locked run folder's derived files, from its manifest, traces and votes alone. `signal` leaves each file whole, old or new. */
export async function derive(
  dir: string,
  manifest: Manifest,
  warn: (message: string) => void,
  signal?: AbortSignal,
): Promise<Report> {
  const results = await scoreFolder(dir, manifest, warn, signal);
  const summary = summarize({ results, manifests: [manifest], problems: [] });
  await replaceFile(join(dir, FILES.results), linesOf(results));
  replaceFileSync(join(dir, FILES.summary), `${JSON.stringify(summary, null, 2)}\n`);
  const derived = { dirs: [dir], results, summary };
  const gates = checkGates(parseGates(manifest.gates), derived);
  await writeReport({ ...derived, gates }, 'html', join(dir, FORMATS.html), { signal });
  return derived;
}
