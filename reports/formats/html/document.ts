import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { VERSION } from '../../../base/version.js';
import { resolveSettings } from '../../../matrix/options.js';
import type { Manifest } from '../../../run-folder/manifest.js';
import { readManifest } from '../../../run-folder/read.js';
import type { Unknown } from '../../../scoring/unknowns.js';
import { parseGates } from '../../analysis/gates.js';
import { searchNotes } from '../../analysis/search.js';
import { paperOf } from '../../paper/files.js';
import { modelRemarks } from '../../remarks.js';
import type { Report } from '../../report.js';
import { aboutDefenses, figuresBySuite } from './by-choice.js';
import { FROM_SUMMARY, type PageData, type SummaryParts } from './data.js';
import { packedColumns } from './rows.js';
import { holder, type PageRuns, pageRuns, tracesOf } from './runs.js';
import { targetsIn } from './targets.js';

export interface PageOptions {
  /** The address of a Jaeger UI, to link each run to its trace. Default: the one that the sweep was given. */
  jaegerUi?: string;
  /** Stops the writing, and leaves any earlier file as it is. */
  signal?: AbortSignal;
}

function dataOf(report: Report, manifests: Manifest[]): PageData {
  const { summary, results, findings, gates = [] } = report;
  const unknowns = new Map<string, Unknown>();
  for (const result of results) for (const unknown of result.unknowns) unknowns.set(unknown.cause, unknown);
  return {
    ...(Object.fromEntries(FROM_SUMMARY.map((key) => [key, summary[key]])) as SummaryParts),
    gates: gates.flatMap((gate) => parseGates([gate.gate]).map(({ metric }) => ({ ...gate, metric }))),
    targets: targetsIn(results),
    findings,
    version: VERSION,
    createdAt: manifests[0]?.createdAt ?? '',
    warnings: modelRemarks(Object.entries(summary.by.model)),
    versions: Object.fromEntries(manifests.flatMap(({ versions }) => Object.entries(versions.frameworks))),
    searchNotes: summary.search ? searchNotes(summary.search, results) : [],
    bySuite: figuresBySuite(report),
    aboutDefenses: aboutDefenses(manifests),
    unknowns: [...unknowns.values()],
  };
}

/** One page that needs no network, in pieces. */
export async function* htmlReport(
  report: Report,
  file: string,
  options: PageOptions,
  runs: PageRuns = pageRuns(tracesOf(report), file),
): AsyncGenerator<string> {
  const manifests = report.dirs.map(readManifest);
  const jaegerUi = resolveSettings({ jaegerUi: options.jaegerUi }).jaegerUi ?? manifests[0]?.settings.jaegerUi;
  const [script = '', style] = ['js', 'css'].map((kind) =>
    readFileSync(new URL(`../../page/main.${kind}`, import.meta.url), 'utf8'),
  );
  // Should hostile text ever become markup, it can still run no code and reach no server.
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`,
    "style-src 'unsafe-inline'",
    "img-src data: file: 'self'",
    "media-src data: file: 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  yield `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>inroad report</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<div id="app"><noscript>This report needs JavaScript. "inroad report" prints its figures.</noscript></div>
`;
  for await (const piece of runs.pieces) {
    options.signal?.throwIfAborted();
    yield piece;
  }
  for (const column of packedColumns(report, runs.blocks))
    yield holder(`column-${column.name}`, JSON.stringify(column));
  yield holder('data', JSON.stringify({ ...dataOf(report, manifests), jaegerUi }));
  yield holder('paper', JSON.stringify(gzipSync(JSON.stringify(paperOf(report, manifests))).toString('base64')));
  yield `<script>${script}</script>\n</html>\n`;
}
