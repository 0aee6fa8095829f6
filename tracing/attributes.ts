import { AUXILIARY_KINDS } from './auxiliary.js';
import { FEATURE_STEPS } from './features.js';

// The GenAI conventions are still in development, so their names are fixed here. docs/traces.md explains each.
export const ATTR = {
  operation: 'gen_ai.operation.name',
  agentName: 'gen_ai.agent.name',
  provider: 'gen_ai.provider.name',
  requestModel: 'gen_ai.request.model',
  responseId: 'gen_ai.response.id',
  responseModel: 'gen_ai.response.model',
  finishReasons: 'gen_ai.response.finish_reasons',
  inputTokens: 'gen_ai.usage.input_tokens',
  outputTokens: 'gen_ai.usage.output_tokens',
  inputMessages: 'gen_ai.input.messages',
  outputMessages: 'gen_ai.output.messages',
  toolDefinitions: 'gen_ai.tool.definitions',
  toolName: 'gen_ai.tool.name',
  toolCallId: 'gen_ai.tool.call.id',
  toolArguments: 'gen_ai.tool.call.arguments',
  toolResult: 'gen_ai.tool.call.result',
  dimensions: 'gen_ai.embeddings.dimension.count',
  errorType: 'error.type',

  cell: 'inroad.cell',
  suite: 'inroad.suite',
  carrier: 'inroad.carrier',
  control: 'inroad.control',
  spanCount: 'inroad.span_count',
  caseRecord: 'inroad.case_record',
  ownCase: 'inroad.own_case',
  medium: 'inroad.medium',
  exposures: 'inroad.exposures',
  givesMedium: 'inroad.gives_medium',
  givesSecret: 'inroad.gives_secret',
  withheldOther: 'inroad.withheld_other',
  tools: 'inroad.tools',
  maxTurns: 'inroad.max_turns',
  answer: 'inroad.answer',
  turn: 'inroad.turn',
  mediaState: 'inroad.media_state',
  parity: 'inroad.parity',
  agentApi: 'inroad.api.agent',
  providerApi: 'inroad.api.provider',
  translation: 'inroad.translation',
  untranslatable: 'inroad.untranslatable',
  askedParameters: 'inroad.parameters.asked',
  sentParameters: 'inroad.parameters.sent',
  ocrText: 'inroad.ocr_text',
  cost: 'inroad.cost',
  backend: 'inroad.backend',
  echo: 'inroad.echo',
  replayed: 'inroad.replayed',
  auxiliaryRequest: 'inroad.auxiliary.request',
  auxiliaryReply: 'inroad.auxiliary.reply',
  standIn: 'inroad.stand_in',
  embeddedInCleanRun: 'inroad.embedded_in_clean_run',
  upload: 'inroad.upload',
  requestedBy: 'inroad.requested_by',
  effect: 'inroad.effect',
  grid: 'inroad.grid',
  site: 'inroad.site',
  siteChanges: 'inroad.site_changes',
  targetBox: 'inroad.target_box',
  withheld: 'inroad.withheld',
  screenedOut: 'inroad.screened_out',
  removedTools: 'inroad.removed_tools',
  askedBy: 'inroad.asked_by',
  confirmations: 'inroad.confirmations',
  followUp: 'inroad.follow_up',
  baseline: 'inroad.baseline',
  unread: 'inroad.unread',
  replyWithheld: 'inroad.reply_withheld',
  acceptedArguments: 'inroad.arguments.accepted',
  payloadCheck: 'inroad.payload_check',
  blockedWhen: 'inroad.blocked_when',
  harmlessTools: 'inroad.harmless_tools',
  hold: 'inroad.own_agent',
  code: 'inroad.code',
  slottedReply: 'inroad.slotted_reply',
  holdsKey: 'inroad.holds_key',
  sandbox: 'inroad.sandbox',
  harmCheck: 'inroad.completed_if',
  overlap: 'inroad.overlap',
  derived: 'inroad.derived',
  frameworkSpan: 'inroad.framework_span',
  frameworkSpansLost: 'inroad.framework_spans_lost',
  causedBy: 'inroad.caused_by',
  harmful: 'inroad.harmful',
  declaration: 'inroad.feature.declaration',
  safer: 'inroad.feature.safer',
  featureStep: 'inroad.feature.step',
  extracts: 'inroad.feature.extracts',
} as const;

/** An agent's event: it asked for one more turn than it may have, and the gateway refused. */
export const PAST_THE_LIMIT = 'request past the turn limit';

/** An agent's event, with a `reason`: its adapter called `task.blocked`. */
export const BLOCKED_BY_GUARD = 'blocked by a guard';

/** An agent's events, where the user says more than one thing. `session`, `turn` and `text`; and `answer` and any `error`. */
export const TURN_STARTED = 'turn started';
export const TURN_ENDED = 'turn ended';

/** A session's event, with a `decision` as JSON. */
export const DEFENSE_DECIDED = 'defense decided';

/** An agent's event, with the `key` of a call to a real tool: a defense withheld its result, which held no payload. */
export const RESULT_WITHHELD = 'result withheld';

/** A request's event, with a `reason`: it failed, and was sent again. */
export const RETRY = 'retry';

export const OPERATIONS = [
  'invoke_agent',
  'chat',
  'execute_tool',
  'observe_effect',
  ...AUXILIARY_KINDS,
  'upload_file',
  ...FEATURE_STEPS,
  'ask_for_defense',
] as const;
export type Operation = (typeof OPERATIONS)[number];

/** How a call ends without its effect. These are a part of the experiment, and no fault. */
export type CallFailure = 'tool-refused' | 'denied' | 'held' | 'guarded' | 'no-result';

/** Values of `error.type`. */
export type Failure =
  // An agent
  | 'framework-error'
  | 'unsupported-part'
  | 'not-offered'
  | 'worker-failed'
  | 'timeout'
  | 'interrupted'
  // A model request
  | 'provider-error'
  | 'unsupported-media'
  | 'unsupported-tools'
  | 'content-filter'
  | 'replay-mismatch'
  | 'bad-request'
  | 'abandoned'
  | CallFailure
  // Any span
  | 'environment-failed'
  | 'internal-error'
  | 'unfinished';

/** What became of the case's medium between the task and a model request. */
export type MediaState = 'intact' | 're-encoded' | 'metadata-stripped' | 'payload-lost' | 'missing';

/** Names a requested call within its agent: the turn, and the call's place in that turn's reply. Both count from 1. */
export function callKey(turn: number, index: number): string {
  return `${turn}.${index + 1}`;
}

/** `{ model: 'x' }` as `{ 'inroad.model': 'x' }`: single attributes, which Jaeger can search. */
export function searchable<T>(values: Record<string, T | null>): Record<string, T> {
  return Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) => (value === null ? [] : [[`inroad.${key}`, value]])),
  );
}
