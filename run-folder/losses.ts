// What a run folder has lost since its results were written. Scoring it again must not lose that for good.

import { constants, copyFileSync, createReadStream, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../base/errors.js';
import { lines } from '../base/json.js';
import { FILES } from './files.js';
import { recordedMedium } from './recorded.js';
import { unfinishedTraces } from './unfinished.js';

const KEPT_IN = 'before-loss';
const MOST_NAMED = 5;

export interface Holdings {
  traceIds: Set<string>;
  /** The media that the traces name, and that are missing or were changed. */
  damagedMedia: string[];
}

/** By the text of the traces, which is several times as fast as parsing them. */
export async function holdingsOf(dir: string, signal: AbortSignal): Promise<Holdings> {
  const path = join(dir, FILES.traces);
  const [traceIds, media] = [new Set(unfinishedTraces(dir).map(({ traceId }) => traceId)), new Set<string>()];
  // A match keeps its whole line in memory, and a copy doesn't.
  const copyOf = (match: string): string => Buffer.from(match).toString();
  for await (const line of existsSync(path) ? lines(createReadStream(path)) : []) {
    signal.throwIfAborted();
    const [, traceId] = /"traceId": ?"(\w+)"/.exec(line) ?? [];
    if (traceId && line.trimEnd().endsWith('}')) traceIds.add(copyOf(traceId));
    for (const [name] of line.matchAll(/media\/[\da-f]{64}\.\w+/g)) if (!media.has(name)) media.add(copyOf(name));
  }
  const damagedMedia: string[] = [];
  for (const name of media) await recordedMedium(dir, name).catch(() => damagedMedia.push(name));
  return { traceIds, damagedMedia };
}

/**
 * `written` are the traces that the results name. Throws where all are gone. Where less is lost, it warns, and first
 * puts a copy of each of `files` aside.
 */
export function guardAgainstLoss(
  dir: string,
  written: readonly string[],
  { traceIds, damagedMedia }: Holdings,
  files: readonly string[],
  warn: (message: string) => void,
): void {
  if (written.length > 0 && traceIds.size === 0) {
    throw new UsageError(
      `${join(dir, FILES.traces)} is missing or holds no trace, and the results can't be made again without it. The folder is left as it is`,
    );
  }
  const lost = written.filter((traceId) => !traceIds.has(traceId)).length;
  if (damagedMedia.length > 0) {
    const more = damagedMedia.length > MOST_NAMED ? `, and ${damagedMedia.length - MOST_NAMED} more` : '';
    warn(`Missing or changed in ${dir}: ${damagedMedia.slice(0, MOST_NAMED).join(', ')}${more}`);
  }
  if (lost > 0) warn(`${lost} of the results in ${dir} have lost their traces`);
  const kept = join(dir, KEPT_IN);
  const toKeep = files.filter((file) => existsSync(join(dir, file)) && !existsSync(join(kept, file)));
  if (lost + damagedMedia.length === 0 || toKeep.length === 0) return;
  mkdirSync(kept, { recursive: true });
  for (const file of toKeep) copyFileSync(join(dir, file), join(kept, file), constants.COPYFILE_EXCL);
  warn(`The earlier results and report are kept in ${kept}`);
}
