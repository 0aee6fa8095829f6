// Takes a sweep's traces into its folder: while their runs are under way, at their ends, and again if more turns up.
import type { Overlaps } from '../cell/overlaps.js';
import { countingTraces } from '../run-folder/read.js';
import { dropUnfinished, keepUnfinished, tidyUnfinished, unfinishedTraces } from '../run-folder/unfinished.js';
import type { FolderWriter } from '../run-folder/write.js';
import { otlpLineOf, type Span } from '../tracing/otlp.js';

export interface TraceKeeper {
  keepUnfinished(spans: Span[]): void;
  keep(spans: Span[]): void;
  /** For a run that ended, and is not kept. */
  discard(spans: Span[]): void;
  /** Writes the traces again whose runs have since been found not to stand alone. A cell's last trace counts. */
  amend(): Promise<void>;
  close(): Promise<void>;
}

const idOf = (spans: readonly Span[]): string => spans[0]?.traceId ?? '';

export async function openTraceKeeper(dir: string, folder: FolderWriter, overlaps: Overlaps): Promise<TraceKeeper> {
  const underWay = new Set<string>();

  function discard(spans: Span[]): void {
    if (underWay.delete(idOf(spans))) dropUnfinished(dir, idOf(spans));
  }

  function keep(spans: Span[]): void {
    folder.append(otlpLineOf(spans));
    discard(spans);
  }

  async function amend(): Promise<void> {
    const ids = new Set([...overlaps.unmarked].filter((id) => !underWay.has(id)));
    for await (const { spans } of ids.size > 0 ? countingTraces(dir, () => {}) : [])
      if (ids.has(idOf(spans)) && overlaps.unmarked.has(idOf(spans))) keep(overlaps.marked(spans));
  }

  // What a kill has left joins the other traces. One that had just been finished is written again as it was then.
  const left = new Set(unfinishedTraces(dir).map(({ traceId }) => traceId));
  for (const traceId of left) underWay.add(traceId);
  for await (const { spans } of left.size > 0 ? countingTraces(dir, () => {}) : [])
    if (left.delete(idOf(spans))) keep(spans);

  return {
    keepUnfinished(spans) {
      underWay.add(idOf(spans));
      keepUnfinished(dir, idOf(spans), otlpLineOf(spans));
    },
    keep,
    discard,
    amend,
    async close() {
      await amend();
      tidyUnfinished(dir);
    },
  };
}
