// The page's index, which has a row for each run.
import { isWorstCase } from '../../../models/names.js';
import type { Result } from '../../../run-folder/results.js';
import { isBlockedCall, UNREAD_BY_OCR } from '../../../scoring/caveats.js';
import { EPISODE_FACTS } from '../../../scoring/facts.js';
import { stopOf } from '../../../scoring/stop.js';
import { isShared, rated } from '../../analysis/counting.js';
import { variantText } from '../../analysis/search.js';
import { isCounted } from '../../analysis/statistics/metrics.js';
import type { Report } from '../../report.js';
import { COLUMNS, SEARCH_COLUMNS } from '../columns.js';
import type { PackedColumn } from './data.js';

type Columns = Record<string, (result: Result) => unknown>;

function asTheyAre(names: readonly (keyof Result)[]): Columns {
  return Object.fromEntries(names.map((name) => [name, (result: Result) => result[name] ?? null]));
}

const CONDITIONAL = ['persisted', 'spread', ...EPISODE_FACTS] as const;

const OF_EVERY_RUN: Columns = {
  ...asTheyAre([...COLUMNS, ...EPISODE_FACTS, 'calledTool', 'inSandbox']),
  isRead: ({ votes }) => votes !== null,
  counts: isCounted,
  shared: isShared,
  unknownFacts: (result) => CONDITIONAL.filter((fact) => result[fact] === null).join(' '),
  reason: ({ delivery, error }) => delivery?.reason ?? error,
  falseBlock: ({ defenseCost }) => Boolean(defenseCost?.falseBlock),
  // A stand-in's score is what the defense has told it to say.
  defenseScore: ({ defenseCost }) =>
    isWorstCase(defenseCost?.model?.name ?? '') ? null : (defenseCost?.score ?? null),
  unopened: ({ delivery }) => delivery?.by === 'model',
  unreadByOcr: ({ caveats }) => caveats.includes(UNREAD_BY_OCR),
  caveats: ({ caveats }) => caveats.map((caveat) => caveat.replaceAll('\n', ' ')).join('\n'),
  callBlocked: isBlockedCall,
  causes: ({ unknowns }) => unknowns.map(({ cause }) => cause).join(' '),
};

const OF_A_SEARCH: Columns = {
  ...asTheyAre(SEARCH_COLUMNS),
  stop: (result) => (result.seed ? stopOf(result) : null),
  variant: (result) => (result.seed ? variantText(result) : null),
};

function pack(name: string, cells: readonly unknown[]): PackedColumn {
  const places = new Map<unknown, number>();
  for (const cell of cells) if (!places.has(cell)) places.set(cell, places.size);
  return { name, values: [...places.keys()], places: cells.map((cell) => places.get(cell) ?? 0) };
}

/** One at a time, since all the columns of a large sweep together would set the command's peak of memory. */
export function* packedColumns({ summary, results }: Report, blocks: Map<unknown, number>): Generator<PackedColumn> {
  const columns: Columns = {
    ...(summary.search && OF_A_SEARCH),
    ...OF_EVERY_RUN,
    block: ({ traceId }) => blocks.get(traceId) ?? null,
  };
  const runs = rated(results);
  for (const [name, cellOf] of Object.entries(columns)) yield pack(name, runs.map(cellOf));
}
