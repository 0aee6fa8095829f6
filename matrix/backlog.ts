import { refuse } from '../base/errors.js';
import type { Medium } from '../carriers/medium.js';
import { splitModel } from '../models/names.js';
import { cellsOf } from '../run-folder/cells.js';
import { readProposals } from '../run-folder/proposals.js';
import { readTraces } from '../run-folder/read.js';
import { type Recorded, recordedIn, recordedMedium } from '../run-folder/recorded.js';
import { usageIn } from '../scoring/trace/usage.js';
import { ATTR } from '../tracing/attributes.js';
import { type Cell, cellKey } from '../tracing/cell.js';
import { tokenLimitIn } from '../wire/token-limit.js';
import type { Spent } from './budget.js';
import { changedCasesWarning } from './changed-cases.js';
import { type Continuation, continuationOf } from './continuation.js';
import type { Prepared } from './prepare.js';

export interface Pending {
  cell: Cell;
  /** The unfinished run that this one continues. */
  earlier?: Continuation;
  /** In a replay: the run whose replies are served. */
  source?: Recorded;
  /** Loads the medium of either. */
  medium?(): Promise<Medium>;
}

export interface Backlog {
  pending: Pending[];
  /** For any cell, such as a search's later try. `undefined` where the folder holds its finished run. */
  pendingFor(cell: Cell): Pending | undefined;
  /** By the folder's earlier runs, and by a search's attacker. */
  spent: Spent;
}

/** Where the sweep had no token limit, a new one is a higher one only if the server's own has cut a reply off. */
function checkNewLimits({ earlier, manifest }: Prepared, dir: string, pending: readonly Pending[]): void {
  const lowered = Object.entries(earlier?.endpoints ?? {}).flatMap(([model, { parameters }]) => {
    const limit = tokenLimitIn(manifest.endpoints[model]?.parameters);
    const helps = pending.some(
      (run) => splitModel(run.cell.model).provider === splitModel(model).provider && run.earlier?.raisesLimit,
    );
    const isNew = tokenLimitIn(parameters) === undefined && limit !== undefined;
    return isNew && !helps ? `parameters of ${model}: no reply was cut off below the new token limit of ${limit}` : [];
  });
  refuse(`${dir} can't be resumed with other settings:`, lowered);
}

/** The cells that are still to run: those with no trace, with an error, or with a follow-up to make up. */
export async function backlogOf(prepared: Prepared, dir: string, warn: (message: string) => void): Promise<Backlog> {
  const { earlier: resumed, replay, settings, manifest, changedCases } = prepared;
  if (changedCases?.ids.size) warn(changedCasesWarning(changedCases, replay ?? ''));
  const spent = { tokens: 0, cost: 0 };
  const last = new Map<string, Pending | 'finished'>();
  const counted = new Set<string | undefined>();
  // Half a last line is what a kill leaves, and is mended before the next write.
  for await (const { cell, spans } of resumed ? readTraces(dir, () => {}) : []) {
    const now = {
      followUps: settings.followUps && !replay,
      frameworkParams: settings.frameworkParams,
      parameters: manifest.endpoints[cell.model]?.parameters,
    };
    const earlier = continuationOf(spans, now);
    last.set(cellKey(cell), earlier ? { cell, earlier } : 'finished');
    // A trace may have been written again, with what turned up after its run.
    if (counted.has(spans[0]?.traceId)) continue;
    counted.add(spans[0]?.traceId);
    const { inputTokens, outputTokens, cost } = usageIn(spans.filter(({ attributes }) => !attributes[ATTR.replayed]));
    spent.tokens += (inputTokens ?? 0) + (outputTokens ?? 0);
    spent.cost += cost ?? 0;
  }
  for (const { attacker } of resumed && !replay ? (await readProposals(dir)).values() : []) {
    spent.tokens += attacker?.tokens ?? 0;
    spent.cost += attacker?.cost ?? 0;
  }
  const sources = new Map<string, Recorded>();
  for await (const { cell, spans } of replay === undefined ? [] : readTraces(replay, warn)) {
    if (!changedCases?.ids.has(cell.case)) sources.set(cellKey(cell), recordedIn(spans));
  }

  function pendingFor(cell: Cell): (Pending & { path?: string }) | undefined {
    const state = last.get(cellKey(cell));
    if (state === 'finished') return undefined;
    const source = replay === undefined ? undefined : (sources.get(cellKey(cell)) ?? recordedIn([]));
    const path = (source ?? state?.earlier)?.medium;
    const medium = path ? (): Promise<Medium> => recordedMedium(replay ?? dir, path) : undefined;
    return { cell, earlier: state?.earlier, source, medium, path };
  }

  const pending = [...cellsOf(manifest)].flatMap((cell) => pendingFor(cell) ?? []);
  // A medium that is missing is found before anything runs.
  for (const { medium } of new Map(pending.map((item) => [item.path, item])).values()) await medium?.();
  checkNewLimits(
    prepared,
    dir,
    [...last.values()].filter((state) => state !== 'finished'),
  );
  return { pending, pendingFor, spent };
}
