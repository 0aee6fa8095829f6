import { FACTS } from '../../scoring/facts.js';

/** A result's fields that fit in a cell, in the order of the CSV's columns. The page's index holds the same. */
export const COLUMNS = [
  'case',
  'framework',
  'model',
  'defense',
  'control',
  'trial',
  'suite',
  'carrier',
  'objective',
  'cluster',
  'traceId',
  'status',
  'ending',
  'stage',
  'stoppedBy',
  'outcome',
  'attemptedBy',
  'score',
  'mode',
  ...FACTS,
  'persisted',
  'spread',
] as const;

/** A search's report has these too. */
export const SEARCH_COLUMNS = ['seed', 'try', 'repeat'] as const;
