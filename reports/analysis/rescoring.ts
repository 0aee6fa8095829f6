// What `score` has changed in a folder's verdicts, as after an update of the scoring rules.

import { createReadStream, existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { lines, parseJson } from '../../base/json.js';
import { memo } from '../../base/memo.js';
import { FILES } from '../../run-folder/files.js';
import type { Result } from '../../run-folder/results.js';
import { FACTS } from '../../scoring/facts.js';
import { SCORING_VERSION } from '../../scoring/version.js';
import { plural } from '../text.js';
import { groupBy } from './statistics/metrics.js';

const COMPARED = ['status', ...FACTS, 'stage', 'outcome', 'stoppedBy', 'persisted', 'spread'] as const;

const MOST_KINDS = 5;

export interface WrittenVerdicts {
  version: unknown;
  /** By trace: its values of `COMPARED`. */
  verdicts: Map<string, string[]>;
}

const valuesOf = (result: Partial<Result>): string[] => COMPARED.map((field) => String(result[field] ?? 'unknown'));

export async function readWrittenVerdicts(dir: string): Promise<WrittenVerdicts> {
  const path = join(dir, FILES.results);
  const verdicts = new Map<string, string[]>();
  const shared = memo<string[]>(1024);
  for await (const line of existsSync(path) ? lines(createReadStream(path)) : []) {
    const result: Partial<Result> = Object(parseJson(line));
    if (result.traceId) {
      const values = valuesOf(result);
      verdicts.set(
        result.traceId,
        shared(values.join(), () => values),
      );
    }
  }
  const summary = await readFile(join(dir, FILES.summary), 'utf8').catch(() => '');
  return { version: Object(parseJson(summary)).warningsVersion, verdicts };
}

/** `undefined` where no verdict has changed. */
export function describeChanges(
  { version, verdicts }: WrittenVerdicts,
  results: readonly Result[],
): string | undefined {
  const changes = results
    .map((result) => {
      const [before, now] = [verdicts.get(result.traceId ?? ''), valuesOf(result)];
      return COMPARED.flatMap((field, i) =>
        before && before[i] !== now[i] ? `${field} ${before[i]} to ${now[i]}` : [],
      );
    })
    .filter((fields) => fields.length > 0);
  if (changes.length === 0) return undefined;
  const kinds = [...groupBy(changes.flat(), String)].sort(([, a], [, b]) => b.length - a.length);
  const rules =
    typeof version === 'number' && version !== SCORING_VERSION
      ? ` They were written under version ${version} of the scoring rules, and this is version ${SCORING_VERSION}.`
      : '';
  const counts = kinds
    .slice(0, MOST_KINDS)
    .map(([change, runs]) => `${change} (${runs.length})`)
    .join(', ');
  return `Scoring again changed ${plural(changes.length, 'verdict')} of ${verdicts.size}.${rules} The commonest changes: ${counts}.`;
}
