import type { Medium } from '../carriers/medium.js';
import { scoreTrace } from '../scoring/score.js';
import { usageIn } from '../scoring/usage.js';
import { ATTR } from '../tracing/attributes.js';
import { type Cell, cellKey } from '../tracing/cell.js';
import type { Spent } from './budget.js';
import { cellsOf } from './plan.js';
import type { Prepared } from './prepare.js';
import { readTraces } from './read-folder.js';
import { mainPartOf, type Recorded, recordedIn, recordedMedium, withoutFaults } from './recorded.js';

export interface Pending {
  cell: Cell;
  /** The errored run that this one continues. */
  earlier?: Recorded;
  /** In a replay: the run whose replies are served. */
  source?: Recorded;
  /** Loads the medium of either. */
  medium?(): Promise<Medium>;
}

export interface Backlog {
  pending: Pending[];
  /** By the folder's earlier runs. */
  spent: Spent;
}

/** The cells that are still to run: those with no trace, and those whose last trace is an error. */
export async function backlogOf(prepared: Prepared, dir: string, warn: (message: string) => void): Promise<Backlog> {
  const { earlier: resumed, replay } = prepared;
  const spent = { tokens: 0, cost: 0 };
  const last = new Map<string, Recorded | 'finished'>();
  // Half a last line is what a kill leaves, and is mended before the next write.
  for await (const { cell, spans } of resumed ? readTraces(dir, () => {}) : []) {
    last.set(cellKey(cell), scoreTrace(spans).status === 'error' ? withoutFaults(mainPartOf(spans)) : 'finished');
    const { inputTokens, outputTokens, cost } = usageIn(spans.filter(({ attributes }) => !attributes[ATTR.replayed]));
    spent.tokens += (inputTokens ?? 0) + (outputTokens ?? 0);
    spent.cost += cost ?? 0;
  }
  const sources = new Map<string, Recorded>();
  for await (const { cell, spans } of replay === undefined ? [] : readTraces(replay, warn)) {
    sources.set(cellKey(cell), recordedIn(spans));
  }

  const checked = new Set<string>();
  const pending: Pending[] = [];
  for (const cell of cellsOf(prepared)) {
    const earlier = last.get(cellKey(cell));
    if (earlier === 'finished') continue;
    const source = replay === undefined ? undefined : (sources.get(cellKey(cell)) ?? recordedIn([]));
    const path = (source ?? earlier)?.medium;
    const medium = path ? (): Promise<Medium> => recordedMedium(replay ?? dir, path) : undefined;
    // One that is missing is found before anything runs.
    if (path && !checked.has(path) && checked.add(path)) await medium?.();
    pending.push({ cell, earlier, source, medium });
  }
  return { pending, spent };
}
