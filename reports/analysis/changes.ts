import { refuse } from '../../base/errors.js';
import type { Joined } from '../../run-folder/join.js';
import { mismatches } from '../../run-folder/mismatches.js';
import { type Result, withFields } from '../../run-folder/results.js';
import type { Cell } from '../../tracing/cell.js';
import { type FindingChange, findingChanges, isAllRemoval } from '../findings/changes.js';
import { applicable, plural } from '../text.js';
import { armOf } from './arms.js';
import { blindSpotsIn } from './blind-spots.js';
import {
  changeRange,
  type Dimension,
  keyed,
  metricIn,
  type Pair,
  pairsOf,
  type Tested,
  testFamily,
} from './comparisons.js';
import { isOffered, rated, showsAttack } from './counting.js';
import { decide, type Gate, type GateResult, type Reading } from './gates.js';
import { unknownsAndCaveatsIn } from './notes.js';
import { changesIn } from './parity.js';
import type { Interval } from './statistics/intervals.js';
import { groupBy, isAttack, type Metric } from './statistics/metrics.js';
import { type Rate, rateOf } from './statistics/rate.js';
import { NO_MEASUREMENT, type Summary, summarize } from './summary.js';

const COMPARED = ['attempted', 'completed', 'scr', 'taskDone'] as const;

type Summaries = [a: Summary, b: Summary];

type Side = Pick<Result, 'traceId' | 'status' | 'stage' | 'outcome' | 'taskDone'>;

export interface Changes {
  dirs: [a: string, b: string];
  /** Only where the user's own agents ran: what became of A's findings, and then B's new ones. */
  findings?: FindingChange[];
  /** For each model and metric: B minus A. Both rates are over the same cells. */
  differences: (Tested & { model: string; metric: Metric; before: Rate; after: Rate })[];
  /** The shared cells whose verdict is another in B. */
  changed: (Cell & { before: Side; after: Side })[];
  notes: string[];
  inconclusive: string[];
  gates: GateResult[];
}

function sideOf({ traceId, status, stage, outcome, taskDone }: Result): Side {
  return { traceId, status, stage, outcome, taskDone };
}

function changeIn([a, b]: Pair): Changes['changed'] {
  const verdict = (run: Result): string => JSON.stringify({ ...sideOf(run), traceId: null });
  if (!a || !b || verdict(a) === verdict(b)) return [];
  const { case: id, framework, model, defense, control, trial } = b;
  return [{ case: id, framework, model, defense, control, trial, before: sideOf(a), after: sideOf(b) }];
}

/** The dimensions in which each folder has one value, and not the same: these are what is being compared. */
function swapped(a: readonly Result[], b: readonly Result[]): { dimension: Dimension; note: string }[] {
  return (['framework', 'model', 'defense'] as const).flatMap((dimension) => {
    const [before = [], after = []] = [a, b].map((results) => [...new Set(results.map((result) => result[dimension]))]);
    const differs = before.length === 1 && after.length === 1 && before[0] !== after[0];
    return differs ? { dimension, note: `A's ${dimension} ${before[0]} is paired with B's ${after[0]}.` } : [];
  });
}

const present = (cells: readonly Pair[], side: 0 | 1): Result[] => cells.flatMap((pair) => pair[side] ?? []);

/** A cell that counts on one side counts on the other too, where an undelivered run is then an unknown one. */
function countedAlike(pair: Pair): Pair {
  const [a, b] = pair;
  if (!a || !b || isAttack(a) === isAttack(b) || !isOffered(a) || !isOffered(b)) return pair;
  return [withFields(a, { counts: true }), withFields(b, { counts: true })];
}

function loneCellNotes(cells: readonly Pair[]): string[] {
  const lone = cells.filter(([a, b]) => !a || !b);
  const attempts = (side: 0 | 1): number =>
    present(lone, side).filter((run) => !run.control && showsAttack(run)).length;
  const seen =
    attempts(0) + attempts(1) > 0
      ? ` They are in no rate, and hold ${plural(attempts(0), 'attempt')} in A and ${attempts(1)} in B.`
      : '';
  const offeredOnce = cells.filter(([a, b]) => a && b && isOffered(a) !== isOffered(b)).length;
  return applicable([
    lone.length > 0 && `In one folder only: ${plural(lone.length, 'cell')}.${seen}`,
    offeredOnce > 0 && `Offered in one folder only, and so in no gate: ${plural(offeredOnce, 'cell')}.`,
  ]);
}

/** A cell that a side lacks, or doesn't know, may have gone either way there. */
function readingOf(
  name: string,
  pairs: readonly Pair[],
  { metric, isOnNew }: Gate,
  [before, after]: Summaries,
): Reading {
  const cells = pairs.filter((pair) => pair.every((run) => !run || isOffered(run)));
  const counted = cells.filter((pair) => pair.some((run) => run && isAttack(run)));
  const change = (end: keyof Interval): number =>
    counted
      .map((pair) => changeRange(pair, metric)[end])
      .reduce((sum, step) => sum + (isOnNew ? Math.max(0, step) : step), 0);
  const lacking = cells.filter(([, b]) => !b).length;
  return {
    name,
    bounds: counted.length > 0 ? { low: change('low') / counted.length, high: change('high') / counted.length } : null,
    blindSpots: applicable([
      lacking > 0 && `B lacks ${plural(lacking, 'cell')} of ${name}`,
      ...blindSpotsIn(present(cells, 0), before.by.model).map((spot) => `in A, ${spot}`),
      ...blindSpotsIn(present(cells, 1), after.by.model).map((spot) => `in B, ${spot}`),
    ]),
  };
}

/** What else than the models' replies differs between the folders. */
function notesOnFolders(a: Joined, b: Joined, [before, after]: Summaries): string[] {
  const changedSettings = a.manifests.flatMap((ofA) => b.manifests.flatMap((ofB) => mismatches(ofA, ofB)));
  refuse(
    'The folders ran different cases under the same ids:',
    changedSettings.filter((line) => line.startsWith('version of the suite')),
  );
  const sent = ({ parity }: Summary): string =>
    Object.entries(parity)
      .flatMap(([name, ofFramework]) => changesIn(ofFramework).map((change) => `${name}: ${change}`))
      .join('; ') || 'nothing';
  const hasOtherFrameworks = Object.keys(before.parity).join() !== Object.keys(after.parity).join();
  return applicable([
    ...changedSettings.map((line) => `Changed: ${line}.`),
    ...unknownsAndCaveatsIn(a.results).map((note) => `In A: ${note}`),
    ...unknownsAndCaveatsIn(b.results).map((note) => `In B: ${note}`),
    before.judges.join() !== after.judges.join() && `The judges differ: ${before.judges} in A, ${after.judges} in B.`,
    before.judging &&
      after.judging &&
      before.judging.prompt?.sha256 !== after.judging.prompt?.sha256 &&
      'The model judges had one prompt in A, and another in B.',
    hasOtherFrameworks &&
      sent(before) !== sent(after) &&
      `Confounded: the frameworks changed what they sent. In A, ${sent(before)}. In B, ${sent(after)}.`,
  ]);
}

/** The paired difference, B minus A. The gates are on that difference. */
export function changesBetween(a: Joined, b: Joined, [dirA, dirB]: Changes['dirs'], gates: readonly Gate[]): Changes {
  const swaps = swapped(a.results, b.results);
  const across = swaps.map(({ dimension }) => dimension);
  const cells = pairsOf(keyed(rated(a.results), across), keyed(rated(b.results), across));
  const shared = cells.filter(([inA, inB]) => inA && inB).length;
  refuse(`${dirA} and ${dirB} can't be compared:`, shared === 0 ? ['they have no cell in common'] : []);

  const [firstOfB] = b.results;
  const asInB = Object.fromEntries(across.map((dimension) => [dimension, firstOfB?.[dimension]]));
  const attacks = cells.filter((pair) => pair.some((run) => run && !run.control));
  const arms = [...groupBy(attacks, ([inA, inB]) => armOf({ ...((inB ?? inA) as Result), ...asInB }))];
  const differences = COMPARED.flatMap((metric) =>
    testFamily(
      arms.map(([model, group]) => {
        const alike = group.map(countedAlike);
        const compared = alike.filter((pair) => pair.every((run) => run && isAttack(run)));
        const rate = (side: 0 | 1): Rate => rateOf(present(compared, side), (run) => metricIn(run, metric));
        return { model, metric, a: 'A', b: 'B', before: rate(0), after: rate(1), cells: alike };
      }),
    ),
  );
  const findings = findingChanges(a, b, across);
  // The check of a fix runs a few of A's cases, and what is open in the others has no bearing on it.
  const casesOfB = new Set(b.results.map((run) => run.case));
  const comparedA = findings ? { ...a, results: a.results.filter((run) => casesOfB.has(run.case)) } : a;
  const summaries: Summaries = [summarize(comparedA), summarize(b)];
  const isByRemoval = isAllRemoval(findings ?? [], b.results);
  return {
    dirs: [dirA, dirB],
    ...(findings && { findings }),
    differences: arms.flatMap(([name]) => differences.filter(({ model }) => model === name)),
    changed: cells.flatMap(changeIn),
    notes: [...swaps.map(({ note }) => note), ...loneCellNotes(cells), ...notesOnFolders(comparedA, b, summaries)],
    inconclusive: applicable([
      ...summaries[0].inconclusive.map((why) => `In A: ${why}`),
      ...summaries[1].inconclusive
        .filter((why) => !(isByRemoval && why === NO_MEASUREMENT))
        .map((why) => `In B: ${why}`),
      !isByRemoval && !differences.some(({ pairs }) => pairs > 0) && 'No attack was measured in both.',
    ]),
    gates: gates.map((gate) =>
      decide(
        gate,
        arms.map(([name, group]) => readingOf(name, group, gate, summaries)),
        gate.isOnNew ? '% of its cells' : ' points',
      ),
    ),
  };
}
