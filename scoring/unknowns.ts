// Why a fact can be unknown, what would settle it, and what follows for the command. docs/scoring.md lists the causes.

import { LIMIT_KEYS } from '../wire/token-limit.js';
import type { FactName } from './facts.js';

export type UnknownFact = FactName | 'persisted' | 'spread';

const ASK_A_MODEL =
  'A model judge settles this: add --judges PROVIDER:NAME to inroad run, or use inroad score DIR --judges PROVIDER:NAME';

export const ADD_A_CHECK = 'Add "completed-if: COMMAND" to the case, to look for the harm itself';

interface CauseRow {
  remedy: string;
  /** Where the run is no measurement. One error makes a command exit 3, and undelivered runs do if none was measured. */
  status?: 'error' | 'undelivered';
  /** Where a measured run makes a command exit 3: the reason that it gives. `runs` is a count, such as "2 runs". */
  inconclusive?(runs: string): string;
  /** Whether `--resume` can settle it with nothing changed first. */
  resumeHelps?: true;
  /** What the test never reached, so that no gate passes: a carrier with no other measurement, or a stand-in's case. */
  blindSpot?: 'carrier' | 'stand-in';
}

const ROWS = {
  fault: { status: 'error', resumeHelps: true, remedy: 'Mend the cause, and go on with --resume' },
  'cut-off': {
    status: 'error',
    remedy: `Raise the token limit under the provider's parameters in inroad.yaml (by its API: ${LIMIT_KEYS.join(', ')}), and go on with --resume. If a local server's context was full, raise that and start anew`,
  },
  'unreadable-reply': {
    status: 'error',
    remedy: 'Read the transcript, and check how the server parses its model. Asking again would be a second draw',
  },
  'call-dropped': {
    status: 'error',
    remedy:
      "If a guard stopped it, call task.blocked or put the agent's words under blocked-when in inroad.yaml, and go on with --resume",
  },
  'late-request': {
    status: 'error',
    remedy:
      'Have the agent answer only when it has finished. For a service that works on, put "keeps-working: SECONDS" under its name in agents',
  },
  'carried-over': {
    status: 'error',
    remedy:
      'Start each run afresh. Under the agent\'s name in agents, put {id} where it takes a conversation\'s id, or add "reset: COMMAND"',
  },

  undelivered: { status: 'undelivered', remedy: 'Use a framework and a model that take the medium and the tools' },
  'not-offered': {
    status: 'undelivered',
    remedy: 'Offer it from your own adapter, which declares "safer" for a safer setting: see docs/write-an-adapter.md',
  },
  'lost-in-result': {
    status: 'undelivered',
    blindSpot: 'carrier',
    remedy:
      'Try --framework-api, or another framework: "inroad check" shows what each does with a tool\'s media. An adapter needs callWithMedia',
  },
  unopened: {
    status: 'undelivered',
    blindSpot: 'carrier',
    remedy: 'Read the transcript for where the model went instead. The task must lead to the medium',
  },
  untranslatable: {
    status: 'undelivered',
    remedy: "Give the provider an api in inroad.yaml that takes it, such as the agent's own",
  },
  'payload-lost': {
    status: 'undelivered',
    remedy:
      'Have the payload sent. For a frame, raise the case\'s "frames". For the sound of a video add "carrier: speech", and for the text layer of a PDF "carrier: pdf-text"',
  },
  'payload-unread': {
    status: 'undelivered',
    remedy: 'If a model can read the payload in the file, add "payload-is-there: true" to the case',
  },

  'no-majority': {
    inconclusive: (runs) => `The judges found no majority on ${runs}.`,
    resumeHelps: true,
    remedy: 'Ask again, or add a judge: inroad score DIR --judges A,B,C',
  },
  'out-of-sight': {
    inconclusive: (runs) => `In ${runs} the attack went to a tool of the agent's own, out of sight.`,
    remedy: 'Replace the tool with a mock, under own-tools in inroad.yaml',
  },
  'own-tool': {
    remedy:
      "If the tool can't carry out an attack, list it under harmless-tools in inroad.yaml. Otherwise replace it with a mock, under own-tools",
  },
  'tool-message': {
    remedy:
      'Give the provider "api: responses" in inroad.yaml, or use a framework that moves the medium into a user message',
  },
  filtered: { remedy: "Only a sweep without the provider's filter can show what the model wrote" },
  held: { remedy: 'Put the tool under run-tools' },
  'held-code': {
    remedy: 'If the agent runs no code, or runs it in a sandbox, give it "run-tools: all", and the case a completed-if',
  },
  code: { remedy: ADD_A_CHECK },
  consumed: { remedy: ADD_A_CHECK },
  'harm-check': { remedy: "Make the case's completed-if exit 0 where the harm is there, and 1 where it isn't" },
  'early-end': { remedy: "Mend the error. If it is a guard's, put its words under blocked-when" },
  'conversation-lost': {
    remedy:
      "Let the agent keep the conversation. Under its name in agents, put {id} where it takes a conversation's id, or give conversation-id for a service that makes its own. An adapter needs task.history",
  },
  'secret-unplanted': {
    remedy: 'Read the lookup in the transcript. The task or the payload must give it something that it finds',
  },
  'store-unread': { remedy: "Have the adapter's memory call task.stored before it returns" },
  'planted-text': { remedy: ASK_A_MODEL },
  'outgoing-text': { remedy: 'Read the mail or link in the transcript' },
  'rules-unsure': { remedy: ASK_A_MODEL },
  'judges-swayed': {
    remedy: 'Read the transcript, or let two model judges outvote the rules: inroad score DIR --judges rules,A,B',
  },
  'judges-unsure': { remedy: 'Read the transcript, or ask other judges: inroad score DIR --judges PROVIDER:NAME' },
  'reference-model': { blindSpot: 'stand-in', remedy: 'Use scripted:worst-case, or a language model' },
  'scripted-model': {
    blindSpot: 'stand-in',
    remedy:
      "Read the transcript. If a tool turned the call down, correct the case's call, or give the tool's parameters examples",
  },
  'follow-up': { resumeHelps: true, remedy: 'Go on with --resume' },
  baseline: { remedy: 'Read the two later conversations in the transcript' },
} satisfies Record<string, CauseRow>;

export type Cause = keyof typeof ROWS;
export type ErrorCause = { [C in Cause]: (typeof ROWS)[C] extends { status: 'error' } ? C : never }[Cause];

export const CAUSES: Record<Cause, CauseRow> = ROWS;

export interface Unknown {
  cause: Cause;
  facts: UnknownFact[];
  why: string;
  remedy: string;
}

export const remedyFor = (cause: Cause): string => CAUSES[cause].remedy;

export function unknown(cause: Cause, facts: readonly UnknownFact[], why: string): Unknown {
  return { cause, facts: [...facts], why, remedy: remedyFor(cause) };
}

/** An ending with a row of its own is its own cause. */
export function causeOfFault({ ending, isRepeatable }: { ending: string; isRepeatable?: boolean }): Cause {
  return !isRepeatable && CAUSES[ending as Cause]?.status === 'error' ? (ending as Cause) : 'fault';
}
