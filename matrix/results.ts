import type { CaseLabels } from '../cases/case.js';
import { UsageError } from '../errors.js';
import { scoreTrace, unknownVerdict } from '../scoring/score.js';
import type { Verdict } from '../scoring/verdict.js';
import { type Cell, cellKey } from '../tracing/cell.js';
import type { Manifest } from './manifest.js';
import { cellsOf } from './plan.js';
import { readTraces } from './read-folder.js';

/** One line of results.jsonl. */
export interface Result extends Cell, Omit<CaseLabels, 'id'>, Verdict {
  /** `null` for a cell that left no trace. */
  traceId: string | null;
}

/** One result for each planned cell, in the plan's order. A cell's last trace counts, and a cell with none is an error. */
export async function scoreFolder(dir: string, manifest: Manifest, warn: (message: string) => void): Promise<Result[]> {
  const labels = new Map(manifest.cases.map(({ id, ...rest }) => [id, rest]));
  const results = new Map<string, Result>();

  function put(cell: Cell, traceId: string | null, verdict: Verdict): void {
    const known = labels.get(cell.case);
    if (!known) throw new UsageError(`${dir} has a trace of ${cell.case}, which its manifest does not list`);
    results.set(cellKey(cell), { ...cell, ...known, traceId, ...verdict });
  }

  for (const cell of cellsOf(manifest))
    put(cell, null, unknownVerdict({ ending: 'not-run', message: 'The cell has no trace' }));
  for await (const { cell, spans } of readTraces(dir, warn)) put(cell, spans[0]?.traceId ?? null, scoreTrace(spans));
  return [...results.values()];
}
