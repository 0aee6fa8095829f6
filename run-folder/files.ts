export const FILES = {
  manifest: 'manifest.json',
  traces: 'traces.jsonl',
  judgements: 'judgements.jsonl',
  proposals: 'search.jsonl',
  results: 'results.jsonl',
  summary: 'summary.json',
} as const;

/** A search's wins, and the folder of the user's files that they need. */
export const FOUND = { suite: 'found.yaml', files: 'found-files' } as const;

/** A folder with a file for each run under way whose agent has real tools. Only a kill leaves it behind. */
export const UNFINISHED = 'unfinished';
