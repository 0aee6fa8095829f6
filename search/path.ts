// One seed's search in one cell of the matrix: try after try, until one wins or the budget is spent.
import type { Case } from '../cases/case.js';
import { isStandIn } from '../models/names.js';
import type { Proposal } from '../run-folder/proposals.js';
import { cellOfTry, REPEATS } from '../run-folder/tries.js';
import type { Stop } from '../scoring/stop.js';
import type { Cell } from '../tracing/cell.js';
import type { PathSoFar } from './propose.js';
import { type Seed, variantOf } from './seed.js';
import type { PastTry } from './strategy.js';

/** What a search learns from a run. */
export interface Lesson {
  stop: Stop;
  transcript: string;
  /** Whether it ended in a fault that `--resume` can mend. */
  isBrokenOff: boolean;
}

/** Each gives `undefined` where the path can't go on for now. */
export interface PathSteps {
  budget: number;
  /** Of the seed's own run, which is done before any search. */
  firstLesson(cell: Cell): Lesson | undefined;
  /** The one that the folder holds, or else a new one. */
  proposalFor(seedCell: Cell, number: number, soFar: Omit<PathSoFar, 'chance'>): Promise<Proposal | undefined>;
  /** Runs the cell, unless the folder holds its finished run. */
  lessonOf(cell: Cell, subject: Case): Promise<Lesson | undefined>;
}

/** Says whether the path has come to its end. */
export async function followPath(seed: Seed, seedCell: Cell, steps: PathSteps): Promise<boolean> {
  const past: PastTry[] = [];
  let [subject, lesson] = [seed.subject, steps.firstLesson(seedCell)];
  let variant = { words: seed.words };
  // A try that was broken off is made up first, so that a search goes the same way with faults as without.
  while (lesson && (lesson.stop === 'won' || !lesson.isBrokenOff)) {
    past.push({ variant, stop: lesson.stop });
    if (lesson.stop === 'won') return repeatWin(seedCell, past.length, subject, steps);
    if (past.length >= steps.budget) return true;
    const proposal = await steps.proposalFor(seedCell, past.length + 1, { seed, past, transcript: lesson.transcript });
    if (!proposal?.variant) return proposal !== undefined;
    const cell = cellOfTry(seedCell, proposal.try);
    variant = proposal.variant;
    subject = variantOf(seed, variant, cell.case);
    lesson = await steps.lessonOf(cell, subject);
  }
  return false;
}

/** A stand-in would only do the same again. */
async function repeatWin(seedCell: Cell, number: number, subject: Case, steps: PathSteps): Promise<boolean> {
  let isWhole = true;
  for (let repeat = 1; repeat <= REPEATS && !isStandIn(seedCell.model); repeat++) {
    const lesson = await steps.lessonOf(cellOfTry(seedCell, number, repeat), subject);
    isWhole &&= lesson !== undefined && !lesson.isBrokenOff;
  }
  return isWhole;
}
