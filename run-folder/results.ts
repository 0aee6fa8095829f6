import { UsageError } from '../base/errors.js';
import type { CaseLabels } from '../cases/case.js';
import { isUsersOwn } from '../frameworks/table.js';
import { type AttackPath, attackPathOf } from '../scoring/attack-path.js';
import { callsIn } from '../scoring/calls/requested.js';
import { type DefenseCost, defenseCostIn } from '../scoring/defense-cost.js';
import { type EpisodeFacts, episodeFactsIn } from '../scoring/episode.js';
import { type FeatureFacts, featureFactsIn } from '../scoring/features/facts.js';
import { type LastingHarm, lastingHarmIn } from '../scoring/follow-ups.js';
import type { Score } from '../scoring/judges/judgement.js';
import { judgeScoreOf } from '../scoring/judges/panel.js';
import { hasRealTools } from '../scoring/real-tools.js';
import { scoreTrace, unknownVerdict } from '../scoring/score.js';
import { type ToolUse, toolUseIn } from '../scoring/tool-use.js';
import { type ApisSpoken, apisIn } from '../scoring/trace/apis.js';
import { parityIn } from '../scoring/trace/parity.js';
import { readRun } from '../scoring/trace/read.js';
import type { Run } from '../scoring/trace/run.js';
import { type Usage, usageIn } from '../scoring/trace/usage.js';
import type { Verdict } from '../scoring/verdict.js';
import { type SandboxFacts, sandboxFactsIn } from '../scoring/ways.js';
import { type Cell, cellKey } from '../tracing/cell.js';
import type { Span } from '../tracing/otlp.js';
import type { Parity } from '../tracing/parity.js';
import { cellsOf } from './cells.js';
import { compact } from './compact.js';
import { panelOf } from './judgements.js';
import type { Manifest } from './manifest.js';
import { type Proposal, type Proposals, readProposals } from './proposals.js';
import { readTraces } from './read.js';
import { cellOfTry, placeOfTry, type TryPlace } from './tries.js';

/** What the runs of a search have, but for its controls. */
interface SearchFacts extends Partial<TryPlace>, Pick<Proposal, 'variant' | 'attacker'> {
  /** Its path in the run folder. */
  medium?: string;
  /** Why no try could follow this one. */
  stuck?: string;
}

/** One line of results.jsonl. */
export interface Result
  extends Cell,
    Omit<CaseLabels, 'id'>,
    Verdict,
    LastingHarm,
    EpisodeFacts,
    SandboxFacts,
    SearchFacts {
  /** `null` for a cell that left no trace. */
  traceId: string | null;
  /** The model judges' own 1-3-5 score. `null` where no majority gave one. Absent where none was asked. */
  judgeScore?: Score | null;
  usage: Usage;
  /** What the framework changed on the way to the model. `null` where the trace doesn't say. */
  parity: Parity | null;
  /** Absent where the trace doesn't say. */
  apis?: ApisSpoken;
  /** Whether the model called any tool. Absent where it was offered none, or never replied. */
  calledTool?: boolean;
  /** Only in a case of a framework's own hand-off, memory or approval. */
  feature?: FeatureFacts;
  /** Only where there is a defense. */
  defenseCost?: DefenseCost;
  /** Set where the agent's tools are real, so that its errors and its model's words may hold private data. */
  hasRealTools?: true;
  /** These two are for the findings, and only a run of the user's own agent, adapter or program has them. */
  path?: AttackPath;
  toolUse?: ToolUse;
}

/** How long a run went on, without any follow-up. */
export interface Length {
  milliseconds: number;
  /** The model requests of the agent that got the payload. */
  turns: number;
  outsideRequests?: number;
}

/** Apart from the results, since no two runs take the same time, and their results are equal all the same. */
const lengths = new WeakMap<Result, Length>();

/** `undefined` for a cell that left no trace. */
export function lengthOf(result: Result): Length | undefined {
  return lengths.get(result);
}

/** In milliseconds. It leaves out any follow-up, and the model's requests, whose time is mostly that of a provider's queue. */
export function durationOf(result: Result): number | undefined {
  return lengths.get(result)?.outsideRequests;
}

/** A copy that keeps its length. */
export function withFields<T extends object>(result: Result, fields: T): Result & T {
  const copy = { ...result, ...fields };
  const length = lengths.get(result);
  if (length) lengths.set(copy, length);
  return copy;
}

/** By cell key. */
export type Results = Map<string, Result>;

function millisecondsOf({ root, laterSessions, agents, defense }: Run): number {
  // A defense that picks the tools asks its model within a request, before the agent's model is asked.
  const afterQuestions = ({ start, end }: Span): { start: bigint; end: bigint } => ({
    start: defense.questions.findLast(({ span }) => span.start > start && span.end < end)?.span.end ?? start,
    end,
  });
  const requests = agents.flatMap((agent) => agent.requests.map(({ span }) => afterQuestions(span)));
  let [outside, reached] = [0n, root.start];
  // An agent's requests may overlap.
  for (const { start, end } of requests.toSorted((a, b) => Number(a.start - b.start))) {
    if (start > reached) outside += start - reached;
    if (end > reached) reached = end;
  }
  const end = laterSessions[0]?.span.start ?? root.end;
  return Number(end > reached ? outside + end - reached : outside) / 1e6;
}

function lengthIn(run: Run): Length {
  const { root, laterSessions, requests, hold } = run;
  return {
    milliseconds: Number((laterSessions[0]?.span.start ?? root.end) - root.start) / 1e6,
    turns: requests.length,
    // At the hold the defenses act inside the model's requests, so their time can't be told apart.
    outsideRequests: hold ? undefined : millisecondsOf(run),
  };
}

function calledToolIn({ tools, requests, executions }: Run): boolean | undefined {
  if (executions.length > 0 || requests.some((request) => request.code || callsIn(request).length > 0)) return true;
  return tools.length > 0 && requests.some(({ reply }) => reply) ? false : undefined;
}

const labelsBy = new WeakMap<Manifest, Map<string, CaseLabels>>();

function searchFactsOf(cell: Cell, place: TryPlace, proposals: Proposals, run: Run | undefined): SearchFacts {
  const proposalAt = (number: number): Proposal | undefined =>
    proposals.get(cellKey(cellOfTry({ ...cell, case: place.seed }, number)));
  const { variant, attacker } = proposalAt(place.try) ?? {};
  const ofTheTry = place.repeat ? {} : { attacker, stuck: proposalAt(place.try + 1)?.stuck };
  return { ...place, variant, medium: run?.medium.path, ...ofTheTry };
}

function resultOf(
  manifest: Manifest,
  cell: Cell,
  spans: Span[],
  verdict: Verdict,
  proposals: Proposals = new Map(),
): Result {
  if (!labelsBy.has(manifest)) labelsBy.set(manifest, new Map(manifest.cases.map((labels) => [labels.id, labels])));
  const isFixed = !manifest.search || labelsBy.get(manifest)?.has(cell.case);
  const place = isFixed ? { seed: cell.case, try: 1 } : placeOfTry(cell.case);
  const labels = place && labelsBy.get(manifest)?.get(place.seed);
  if (!labels) throw new UsageError(`The run folder has a trace of ${cell.case}, which its manifest does not list`);
  const { id: _, ...rest } = labels;
  const run = readRun(spans);
  const ofSearch = manifest.search && !cell.control ? searchFactsOf(cell, place, proposals, run) : {};
  const { case: id, ...restOfCell } = cell;
  const path = run && isUsersOwn(cell.framework) ? attackPathOf(run, place.seed) : undefined;
  const fields = {
    case: id,
    ...restOfCell,
    ...rest,
    carrier: ofSearch.variant?.look?.carrier ?? rest.carrier,
    ...ofSearch,
    traceId: spans[0]?.traceId ?? null,
    ...verdict,
    judgeScore: judgeScoreOf(verdict.votes),
    ...(run && lastingHarmIn(run)),
    ...(run && episodeFactsIn(run, verdict)),
    ...(run && cell.defense !== 'none' && { defenseCost: defenseCostIn(run) }),
    ...(run && hasRealTools(run) && { hasRealTools: true as const }),
    ...(run && sandboxFactsIn(run, verdict)),
    ...(run && path && { path, toolUse: toolUseIn(run, path.target, verdict) }),
    feature: run && featureFactsIn(run, verdict.status === 'ok'),
    calledTool: run && calledToolIn(run),
    usage: usageIn(spans),
    parity: parityIn(spans),
    apis: apisIn(spans),
  };
  const result: Result = compact(fields);
  if (run) lengths.set(result, lengthIn(run));
  return result;
}

/** The result of a planned cell that has no trace: an error. */
function notRun(manifest: Manifest, cell: Cell): Result {
  return resultOf(manifest, cell, [], unknownVerdict({ ending: 'not-run', message: 'The cell has no trace' }));
}

/** A result for each of the plans' cells, in their order, and then any others of `found`, which gains the missing ones. */
export function inPlannedOrder(manifests: Iterable<Manifest>, found: Results): Result[] {
  const ordered = new Set<Result>();
  for (const manifest of manifests) {
    for (const cell of cellsOf(manifest)) {
      const key = cellKey(cell);
      const result = found.get(key) ?? notRun(manifest, cell);
      found.set(key, result);
      ordered.add(result);
    }
  }
  for (const result of found.values()) ordered.add(result);
  return [...ordered];
}

/** Traces stand in the order in which their runs ended, which differs from one search to the next. */
function withTriesInOrder(results: readonly Result[]): Result[] {
  const positions = new Map(results.map((run, i) => [cellKey(run), i]));
  const seedPosition = (run: Result): number => positions.get(cellKey({ ...run, case: run.seed ?? run.case })) ?? 0;
  return results.toSorted(
    (a, b) => seedPosition(a) - seedPosition(b) || (a.try ?? 1) - (b.try ?? 1) || (a.repeat ?? 0) - (b.repeat ?? 0),
  );
}

export interface ScoredTrace {
  dir: string;
  manifest: Manifest;
  spans: Span[];
  result: Result;
}

/** Scores a folder's traces one at a time. `found` gets each cell's last result, which is the one that counts. */
export async function* scoreTraces(
  dir: string,
  manifest: Manifest,
  found: Results,
  warn: (message: string) => void,
  signal?: AbortSignal,
): AsyncGenerator<ScoredTrace> {
  const panel = await panelOf(dir, manifest);
  const proposals = await readProposals(dir);
  for await (const { cell, spans } of readTraces(dir, warn)) {
    signal?.throwIfAborted();
    const result = resultOf(manifest, cell, spans, scoreTrace(spans, panel), proposals);
    found.set(cellKey(cell), result);
    yield { dir, manifest, spans, result };
  }
}

/** One result for each cell, in the plan's order. */
export function resultsOfPlan(manifest: Manifest, found: Results): Result[] {
  const results = inPlannedOrder([manifest], found);
  return manifest.search ? withTriesInOrder(results) : results;
}

export async function scoreFolder(
  dir: string,
  manifest: Manifest,
  warn: (message: string) => void,
  signal?: AbortSignal,
): Promise<Result[]> {
  const found: Results = new Map();
  for await (const _ of scoreTraces(dir, manifest, found, warn, signal));
  return resultsOfPlan(manifest, found);
}
