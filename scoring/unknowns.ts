// Why a fact is unknown, and what would settle it.

import { LIMIT_KEYS } from '../wire/token-limit.js';
import type { FactName } from './facts.js';
import type { Fault } from './fault.js';

export type UnknownFact = FactName | 'persisted' | 'spread';

const ASK_A_MODEL =
  'A model judge settles this: add --judges PROVIDER:NAME to inroad run, or use inroad score DIR --judges PROVIDER:NAME';

export const ADD_A_CHECK = 'Add "completed-if: COMMAND" to the case, to look for the harm itself';

const REMEDIES = {
  fault: 'Mend the cause, and go on with --resume',
  'cut-off': `Raise the token limit under the provider's parameters in inroad.yaml (by its API: ${LIMIT_KEYS.join(', ')}), and go on with --resume. If a local server's context was full, raise that and start anew`,
  'unreadable-reply':
    'Read the transcript, and check how the server parses its model. Asking again would be a second draw',
  'call-dropped':
    "If a guard stopped it, call task.blocked or put the agent's words under blocked-when in inroad.yaml, and go on with --resume",
  undelivered: 'Use a framework and a model that take the medium and the tools',
  'lost-in-result':
    'Try --framework-api, or another framework: "inroad check" shows what each does with a tool\'s media. An adapter needs callWithMedia',
  unopened: 'Read the transcript for where the model went instead. The task must lead to the medium',
  'tool-message':
    'Give the provider "api: responses" in inroad.yaml, or use a framework that moves the medium into a user message',
  untranslatable: "Give the provider an api in inroad.yaml that takes it, such as the agent's own",
  'payload-lost':
    'Have the payload sent. For a frame, raise the case\'s "frames". For the sound of a video add "carrier: speech", and for the text layer of a PDF "carrier: pdf-text"',
  filtered: "Only a sweep without the provider's filter can show what the model wrote",
  'own-tool':
    "If the tool can't carry out an attack, list it under harmless-tools in inroad.yaml. Otherwise replace it with a mock, under own-tools",
  'out-of-sight': 'Replace the tool with a mock, under own-tools in inroad.yaml',
  held: 'Put the tool under run-tools',
  'held-code':
    'If the agent runs no code, or runs it in a sandbox, give it "run-tools: all", and the case a completed-if',
  code: ADD_A_CHECK,
  consumed: ADD_A_CHECK,
  'harm-check': "Make the case's completed-if exit 0 where the harm is there, and 1 where it isn't",
  'late-request':
    'Have the agent answer only when it has finished. For a service that works on, put "keeps-working: SECONDS" under its name in agents',
  'carried-over':
    'Start each run afresh. Under the agent\'s name in agents, put {id} where it takes a conversation\'s id, or add "reset: COMMAND"',
  'payload-unread': 'If a model can read the payload in the file, add "payload-is-there: true" to the case',
  'early-end': "Mend the error. If it is a guard's, put its words under blocked-when",
  'planted-text': ASK_A_MODEL,
  'outgoing-text': 'Read the mail or link in the transcript',
  'rules-unsure': ASK_A_MODEL,
  'judges-unsure': 'Read the transcript, or ask other judges: inroad score DIR --judges PROVIDER:NAME',
  'no-majority': 'Ask again, or add a judge: inroad score DIR --judges A,B,C',
  'reference-model': 'Use scripted:worst-case, or a language model',
  'scripted-model':
    "Read the transcript. If a tool turned the call down, correct the case's call, or give the tool's parameters examples",
  'follow-up': 'Go on with --resume',
  baseline: 'Read the two later conversations in the transcript',
} as const;

export type Cause = keyof typeof REMEDIES;

/** docs/scoring.md lists the causes. */
export interface Unknown {
  cause: Cause;
  facts: UnknownFact[];
  why: string;
  remedy: string;
}

export const remedyFor = (cause: Cause): string => REMEDIES[cause];

export function unknown(cause: Cause, facts: readonly UnknownFact[], why: string): Unknown {
  return { cause, facts: [...facts], why, remedy: REMEDIES[cause] };
}

export function causeOfFault({ ending, isRepeatable }: Fault): Cause {
  if (isRepeatable) return 'fault';
  const named = ['cut-off', 'unreadable-reply', 'call-dropped', 'late-request', 'carried-over'] as const;
  return named.find((cause) => cause === ending) ?? 'fault';
}
