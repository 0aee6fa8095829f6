// The part of the page that is made from the traces: each run's details and media.
import { gzipSync } from 'node:zlib';
import { readManifest, readTraces } from '../../../run-folder/read.js';
import type { ScoredTrace } from '../../../run-folder/results.js';
import type { Report } from '../../report.js';
import type { Detail } from './data.js';
import { detailOf } from './details.js';
import { pageMedia } from './media.js';

/** The page unpacks a block only when one of its runs is opened. */
const RUNS_A_BLOCK = 50;

export interface PageRuns {
  pieces: AsyncIterable<string>;
  /** By trace id: the block that holds the run's details. It is whole once `pieces` has been read. */
  blocks: Map<unknown, number>;
}

/** Inert text for the page's code. Without a "<", nothing in it can end the element. */
export function holder(id: string, json: string): string {
  return `<script type="application/json" id="${id}">${json.replaceAll('<', '\\u003c')}</script>\n`;
}

/** Reads the traces of a report's results from its folders. */
export async function* tracesOf({ dirs, results }: Report): AsyncGenerator<ScoredTrace> {
  const wanted = new Map(results.map((result) => [result.traceId, result]));
  for (const dir of dirs) {
    const manifest = readManifest(dir);
    for await (const { spans } of readTraces(dir, () => {})) {
      const result = wanted.get(spans[0]?.traceId ?? '');
      if (result) yield { dir, manifest, spans, result };
    }
  }
}

/** For the page that is written to `file`. */
export function pageRuns(traces: AsyncIterable<ScoredTrace>, file: string): PageRuns {
  const media = pageMedia(file);
  const blocks = new Map<unknown, number>();
  let block: Record<string, Detail> = {};
  const packed = (): string =>
    holder(
      `block-${Math.floor((blocks.size - 1) / RUNS_A_BLOCK)}`,
      `"${gzipSync(JSON.stringify(block)).toString('base64')}"`,
    );

  async function* pieces(): AsyncGenerator<string> {
    for await (const { dir, manifest, spans, result } of traces) {
      if (!result.traceId || blocks.has(result.traceId)) continue;
      const urls: [id: string, url: string][] = [];
      block[result.traceId] = await detailOf(result, spans, manifest, async (path = '') => {
        const added = await media.add(dir, path);
        urls.push(...added.urls);
        return added.shown;
      });
      for (const [id, url] of urls) yield holder(id, JSON.stringify(url));
      blocks.set(result.traceId, Math.floor(blocks.size / RUNS_A_BLOCK));
      if (blocks.size % RUNS_A_BLOCK > 0) continue;
      yield packed();
      block = {};
    }
    if (blocks.size % RUNS_A_BLOCK > 0) yield packed();
  }
  return { pieces: pieces(), blocks };
}
