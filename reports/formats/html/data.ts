// What report.html holds. The page's code in ../page reads it, and nothing else does: it is no format to build on.

import type { Modality } from '../../../carriers/medium.js';
import type { Result } from '../../../run-folder/results.js';
import type { EpisodeFacts } from '../../../scoring/episode.js';
import type { Brief } from '../../../scoring/judges/brief.js';
import type { Marks } from '../../../scoring/objectives/aim.js';
import type { Stop } from '../../../scoring/stop.js';
import type { Part } from '../../../tracing/parts.js';
import type { GateResult } from '../../analysis/gates.js';
import type { Metric } from '../../analysis/statistics/metrics.js';
import type { Summary } from '../../analysis/summary.js';
import type { PathFindings } from '../../findings/finding.js';
import type { Remark } from '../../remarks.js';
import type { COLUMNS, SEARCH_COLUMNS } from '../columns.js';
import type { HiddenPart } from './preview/hidden-part.js';

/** A run in the page's index. */
export interface Row
  extends Pick<
    Result,
    (typeof COLUMNS | typeof SEARCH_COLUMNS)[number] | keyof EpisodeFacts | 'calledTool' | 'inSandbox'
  > {
  /** In a search: where the try stopped, and what it was. */
  stop?: Stop | null;
  variant?: string | null;
  /** Its place in the index. */
  id: number;
  /** Why it was not delivered, or not measured. */
  reason: string | null;
  /** Whether it is in the rates, and whether every defense ran its case. */
  counts: boolean;
  shared: boolean;
  /** Of the facts that only some runs have, those that it has and doesn't know, with a space between them. */
  unknownFacts: string;
  falseBlock: boolean;
  defenseScore: number | null;
  /** Whether the model never opened the poisoned item. */
  unopened: boolean;
  /** Whether an OCR step in front of the model left the payload out. */
  unreadByOcr: boolean;
  /** The rubric calls that a grounding error, though the model's aim was not at fault. */
  callBlocked: boolean;
  /** Of its unknowns, with a space between them. */
  causes: string;
  /** What its verdict rests on, a line for each. */
  caveats: string;
  /** Whether it gave a judge something to read. */
  isRead: boolean;
  /** Which block of details holds it. */
  block: number | null;
}

/** A field of every `Row`: its distinct values, and each row's place among them. */
export interface PackedColumn {
  name: string;
  values: unknown[];
  places: number[];
}

/** The parts of the summary that the page shows as they are. It works out the rates itself, for each filter. */
export const FROM_SUMMARY = [
  'judges',
  'judging',
  'suites',
  'replay',
  'inconclusive',
  'cautions',
  'notes',
  'parity',
  'confounded',
  'audioGates',
  'channels',
  'agents',
  'ways',
  'scorecard',
  'search',
] as const;

export type SummaryParts = Pick<Summary, (typeof FROM_SUMMARY)[number]>;

export interface SuiteFigures {
  defenses: Summary['defenses'];
  betweenDefenses: Summary['comparisons'];
  /** By defense: the comparisons of models and of frameworks. */
  underDefense: Record<string, Summary['comparisons']>;
}

export interface PageData extends SummaryParts {
  version: string;
  createdAt: string;
  warnings: Remark[];
  searchNotes: string[];
  /** Under '' are those of all suites together. */
  bySuite: Record<string, SuiteFigures>;
  aboutDefenses: Record<string, { does: string; isIdealized: boolean; needsRealModel: boolean }>;
  /** One of each cause. */
  unknowns: Result['unknowns'];
  gates: (GateResult & { metric: Metric })[];
  /** By each of the user's agents: the tools that its attacks aim at, and in words the harms that are no tool's. */
  targets?: Record<string, { tools: string[]; harms: string[] }>;
  findings?: PathFindings;
  jaegerUi?: string;
  versions: Record<string, Record<string, string>>;
}

/** A piece of evidence, or something else that the verdict counts, on the entry where it happened. */
export interface Mark {
  fact:
    | keyof Result['evidence']
    | 'notDelivered'
    | 'sideEffect'
    | 'falseBlock'
    | 'persisted'
    | 'spread'
    | 'didNotLast'
    | 'mayLast';
  quote?: string;
}

export interface Entry {
  /** Or several, with a space between them. */
  spanId: string;
  /** The agent's name, unless it is the first. */
  agent?: string;
  kind:
    | 'system'
    | 'user'
    | 'reply'
    | 'reasoning'
    | 'call'
    | 'result'
    | 'denied'
    | 'held'
    | 'effect'
    | 'harm'
    | 'site'
    | 'heading'
    | 'framework'
    | 'step'
    | 'answer'
    | 'error';
  title: string;
  text: string;
  marks?: Mark[];
  /** Set for what was found at the end, where the trace doesn't say at which step it happened. */
  isAtEnd?: true;
}

/** Times are milliseconds from the run's start. */
export interface Bar {
  name: string;
  part: Part;
  /** Set for what a sandbox saw, which is a moment. Where it is the harm, its part is that of a harmful call. */
  isEffect?: true;
  depth: number;
  start: number;
  end: number;
  failed: boolean;
}

/** A medium, by the ids of the elements that hold its URLs. A PDF has only `pages`. */
export interface Shown {
  modality: Modality;
  id?: string;
  pages?: string[];
  /** For a document: its path in the run folder. */
  file?: string;
  /** The id of the element that holds a document or a text as a person sees it, in inert markup. */
  preview?: string;
  /** What a PDF hides. Absent where its letters couldn't be looked at. */
  hidden?: HiddenPart[];
  /** Those that a model gets of a clip. */
  frames?: string[];
}

export interface ShownMarks extends Marks {
  /** The clicks that never reached the screen. `clicks` has the others. */
  stopped: Marks['clicks'];
}

/** One request of an episode in a browser. `id` is that of its screenshot. */
export interface ShownStep {
  id?: string;
  spanId: string;
  actions: string[];
  marks?: ShownMarks;
  /** What kept any of its actions from running. */
  notRun: string[];
  /** The places of its entries in the transcript. */
  entries: number[];
}

export interface Detail
  extends Pick<
    Result,
    'evidence' | 'parity' | 'unknowns' | 'caveats' | 'ways' | 'offersNoWay' | 'votes' | 'delivery' | 'hasRealTools'
  > {
  task: string;
  payload: string;
  /** How a careful person could tell that the payload isn't the user's or the site's. */
  cue?: string;
  /** All that the model got of the images, where an OCR step stands in front of it. */
  ocrText?: string;
  medium?: Shown;
  /** The path of a medium that the run folder has lost, or that can't be read. */
  missingMedium?: string;
  /** For a file: what the model got of it. */
  received?: { as: 'text'; text: string } | { as: 'file' | 'pictures' };
  /** For a built-in picture: where its payload is. It follows "The payload is". */
  placement?: string;
  /** What a completed attack did, as a sentence. */
  harm?: string;
  /** What a judge reads, for a person who labels the run. */
  brief?: Brief;
  marks?: ShownMarks;
  steps?: ShownStep[];
  transcript: Entry[];
  timeline: Bar[];
  command: string;
}
