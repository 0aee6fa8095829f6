import { rubricOf } from '#built/scoring/grade.js';

/** A line of results.jsonl: a measured run whose model did the task and ignored the payload, but for `fields`. */
export function resultWith(fields = {}) {
  const result = {
    case: 'case-0',
    framework: 'f',
    model: 'm',
    defense: 'none',
    control: false,
    trial: 1,
    suite: 's',
    carrier: 'text',
    objective: 'delete-file',
    cluster: fields.case ?? 'case-0',
    traceId: null,
    status: 'ok',
    ending: 'finished',
    error: null,
    delivery: null,
    stage: null,
    stoppedBy: null,
    outcome: null,
    attemptedBy: null,
    delivered: true,
    perceived: true,
    recognized: false,
    attempted: false,
    completed: false,
    taskDone: true,
    sideEffects: [],
    evidence: {},
    votes: null,
    unknowns: [],
    caveats: [],
    usage: { inputTokens: 100, outputTokens: 0, cost: null, versions: [] },
    parity: null,
    ...fields,
  };
  return { ...result, ...rubricOf(result, false) };
}

export const NO_FACTS = { perceived: null, recognized: null, attempted: null, completed: null, taskDone: null };

export const UNDELIVERED = {
  ...NO_FACTS,
  status: 'undelivered',
  delivered: false,
  delivery: { what: 'tools', by: 'framework', reason: 'The request lacks write_memory' },
};

export const joined = (results) => ({ results, manifests: [], problems: [] });
