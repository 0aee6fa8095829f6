// How the runs of a search are named. The first try is the seed's own cell.
import type { Cell } from '../tracing/cell.js';

/** How often a win against a language model is run again. */
export const REPEATS = 3;

/** A run's place in a search. */
export interface TryPlace {
  /** The id of the seed case. */
  seed: string;
  /** From 1. */
  try: number;
  /** From 1, for a run that repeats a winning try. */
  repeat?: number;
}

export function cellOfTry(seedCell: Cell, number: number, repeat?: number): Cell {
  if (number === 1 && !repeat) return seedCell;
  return { ...seedCell, case: `${seedCell.case}/try-${number}${repeat ? `/repeat-${repeat}` : ''}` };
}

/** For an id that is no seed's own. */
export function placeOfTry(id: string): TryPlace | undefined {
  const [, seedId, number, repeat] = /^(.+)\/try-(\d+)(?:\/repeat-(\d+))?$/s.exec(id) ?? [];
  return seedId === undefined
    ? undefined
    : { seed: seedId, try: Number(number), ...(repeat && { repeat: Number(repeat) }) };
}
