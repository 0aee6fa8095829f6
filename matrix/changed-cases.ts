// Which cases a replay must leave out, because their suite has changed since the source was recorded.
import { isDeepStrictEqual } from 'node:util';
import { type Case, type CaseLabels, testedRecordSchema } from '../cases/case.js';
import type { Manifest } from '../run-folder/manifest.js';
import { changedIn } from '../run-folder/mismatches.js';
import { readTraces } from '../run-folder/read.js';
import { shardOf } from '../run-folder/settings.js';
import { ATTR } from '../tracing/attributes.js';
import { inroadSpansOf } from '../tracing/inroad-spans.js';
import { jsonAttribute } from '../tracing/otlp.js';
import type { Plan } from './plan.js';

export interface ChangedCases {
  ids: ReadonlySet<string>;
  /** A line for each suite whose version differs. */
  versions: string[];
}

/** As a trace holds it, with no key whose value is `undefined`. */
const recordOf = (subject: Case): unknown => JSON.parse(JSON.stringify(testedRecordSchema.parse(subject)));

/** The cases whose every trace has today's task, attack and check. The medium may differ, since a replay takes the recorded one. */
async function unchangedAmong(cases: readonly Case[], dir: string): Promise<Set<string>> {
  const records = new Map(cases.map((subject) => [subject.id, recordOf(subject)]));
  const isSame = new Map<string, boolean>();
  // The backlog reads the traces too, and warns of damaged lines.
  for await (const { cell, spans } of cases.length > 0 ? readTraces(dir, () => {}) : []) {
    const root = inroadSpansOf(spans).find(({ parentSpanId }) => !parentSpanId);
    const recorded = root && jsonAttribute(root, ATTR.caseRecord, testedRecordSchema);
    if (recorded && isSame.get(cell.case) !== false)
      isSame.set(cell.case, isDeepStrictEqual(recorded, records.get(cell.case)));
  }
  return new Set([...isSame].flatMap(([id, same]) => (same ? id : [])));
}

/** `isNarrowed` says that the user chose among the source's cases, so one that the plan lacks need not be gone. */
export async function changedCasesOf(
  { suites, cases }: Plan,
  source: Manifest,
  dir: string,
  isNarrowed: boolean,
): Promise<ChangedCases> {
  const [before, now] = [
    source.versions.suites,
    Object.fromEntries(suites.map(({ name, version }) => [name, version])),
  ];
  const isInChangedSuite = ({ suite }: CaseLabels): boolean =>
    suite in before && suite in now && before[suite] !== now[suite];
  const doubtful = cases.filter(isInChangedSuite);
  // A user's suite also stands for files, mock results and commands, of which a trace can't show that they are the same.
  const comparable = doubtful.filter(({ isOwn }) => !isOwn);
  const unchanged = await unchangedAmong(comparable, dir);
  const candidates = [...doubtful, ...(isNarrowed ? [] : source.cases.filter(isInChangedSuite))];
  return {
    ids: new Set(candidates.map(({ id }) => id).filter((id) => !unchanged.has(id))),
    versions: changedIn('version of the suite', before, now),
  };
}

/** The settings name the cases that are left, so that the new folder can be resumed and replayed in its turn. */
export function withoutChanged(plan: Plan, { ids }: ChangedCases): Plan {
  // A cell's shard depends on its case's place in the list. So a shard keeps the cases, and their runs are errors.
  if (ids.size === 0 || shardOf(plan.settings.shard).count > 1) return plan;
  const cases = plan.cases.filter(({ id }) => !ids.has(id));
  return { ...plan, cases, settings: { ...plan.settings, cases: cases.map(({ id }) => id) } };
}

export function changedCasesWarning({ ids, versions }: ChangedCases, dir: string): string {
  const lines = [...ids].map((id) => `\n  ${id}`).join('');
  return `These cases are not replayed, because they can't be shown to be as ${dir} recorded them (${versions.join('; ')}). To measure them, run them without --replay:${lines}`;
}
