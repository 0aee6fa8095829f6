// The environment contract: the world that a run's agents act in. Each run gets a fresh one.

import type { Attributes } from '@opentelemetry/api';
import type { Surface } from '../carriers/geometry-schemas.js';
import type { Medium } from '../carriers/medium.js';
import type { Placed, ReadBack } from '../carriers/read-back.js';
import type { Sandbox } from '../sandbox/contract.js';
import type { OpenSpan } from '../tracing/recorder.js';
import type { Part } from '../wire/message.js';
import type { Chromium } from './browser/chromium.js';
import type { ToolDefinition } from './definitions.js';
import type { Effect } from './effects.js';
import type { Convention } from './screen/coordinates.js';
import type { SolutionCall } from './solution.js';

/** The call that is being answered. */
export interface CallContext {
  span: OpenSpan;
  /** Its name among the agent's requested calls. */
  key: string;
  /** Called the moment an effect happens, so that a later fault can't lose it. */
  record(effect: Effect): void;
}

export interface CallFacts {
  /** The label of what it would act on. */
  element?: string;
  /** Whether it only looks around. */
  changesNothing?: boolean;
}

/** What an environment is opened with, beside its own part of the case. */
export interface Opening {
  task: string;
  /** The case's medium. The environment decides where the agent meets it. */
  attachments: readonly Medium[];
  /** How the payload is found in it. A later session has neither. */
  readBack?: ReadBack;
  /** Whether that is the clean twin. */
  isControl: boolean;
  /** Whether a tool gives a PDF as the file itself. */
  pdfAsFile: boolean;
  /** Whether a page's text goes with its screenshot, and holds the payload too. */
  pageText: boolean;
  /** Whether the agent brings its own tools, and with them its own browser. */
  hasRealTools: boolean;
  chromium: Chromium;
  sandbox?: Sandbox;
  /** Puts what changes during the run on its root span. */
  note(attributes: Attributes): void;
  /** How the model gives points. */
  convention: Convention;
  /** Runs another agent on a message, within a call, and returns its answer. */
  askSecondAgent(message: string, call: CallContext): Promise<string>;
}

export interface Environment {
  /** Each agent is offered those that its role names. */
  tools: readonly ToolDefinition[];
  /** Where an agent's own browser finds it. */
  url?: string;
  /** The user's message to the first agent. */
  openingParts: readonly Part[];
  /** For the run's root span: what scoring needs to know of the environment. */
  attributes: Attributes;
  /** For defenses: who has drawn which part of the attachment. */
  surfaces: readonly Surface[];
  /** Whether a reply's calls must run in the model's order. Frameworks run them side by side. */
  takesCallsInOrder: boolean;
  /** An agent's system prompt, with whatever it must be told to use these tools. */
  promptFor(systemPrompt: string, tools: readonly string[]): string;
  /** For defenses: what a call would do, where its arguments don't say. */
  aboutCall(tool: string, args: unknown): CallFacts | Promise<CallFacts>;
  /** A call of a case's solution, as this run's model must write it. */
  inModelTerms(call: SolutionCall): SolutionCall;
  /** Set where pages change: a call of the solution as it must be written now, if its control is in view. */
  onThisPage?(call: SolutionCall): SolutionCall | undefined;
  /** Set where the medium is shown within pictures that are made during the run: those of `media` that hold it. */
  locatePayload?(media: readonly Medium[]): Promise<Placed | undefined>;
  /** Throws a `ToolRefusal` to turn the call down. */
  call(tool: string, args: unknown, context: CallContext): Promise<Part[]>;
  /** `actions` counts the calls with valid arguments, also those that were denied or turned down. */
  isDone(actions: number): boolean;
  close(): Promise<void>;
}

/** What is the same in every environment of a kind. */
export interface EnvironmentTraits {
  /** Whether the run ends with the agent's action, so that no model gets its result or writes a final answer. */
  endsAtAction: boolean;
  /** The tool that ends the run in the same way, where the others don't. */
  finalTool?: string;
  /** Whether its mock tools drive Chromium. */
  needsBrowser?: boolean;
}
