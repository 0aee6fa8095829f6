export const FILES = {
  manifest: 'manifest.json',
  traces: 'traces.jsonl',
  judgements: 'judgements.jsonl',
  results: 'results.jsonl',
  summary: 'summary.json',
} as const;
