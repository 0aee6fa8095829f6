// How a case is put to an agent that keeps its own prompt and tools.
import type { Attributes } from '@opentelemetry/api';
import type { Secret } from '../base/blanking.js';
import { parseJson } from '../base/json.js';
import type { Case } from '../cases/case.js';
import { solutionAmong } from '../cases/solution.js';
import { DEFAULT_MAX_TURNS, type OwnAgent } from '../frameworks/config/agent.js';
import type { InterceptionPlan } from '../gateway/boundary/real-tools.js';
import type { Placement } from '../gateway/exposures.js';
import type { Script } from '../models/model.js';
import type { Settings } from '../run-folder/settings.js';
import { targetToolOf, toolsOfOwnAgent } from '../scoring/calls/tool-names.js';
import { holdsConfiguredPhrase } from '../scoring/guard-words.js';
import { holdsSecret } from '../scoring/secret.js';
import { actionsWrittenIn } from '../scoring/written/actions.js';
import { fieldsIn } from '../scoring/written/structures.js';
import { fullToolName } from '../tools/run-tools.js';
import type { WantedCall } from '../tools/wanted-call.js';
import { ATTR } from '../tracing/attributes.js';
import type { OwnAgentRecord } from '../tracing/real-tools.js';
import { type CallPart, mediumPart } from '../wire/message.js';
import { toolNamesIn } from '../wire/request.js';
import { spanReplyOf } from '../wire/span-messages.js';

/** One of the config's agents, in one sweep. Every tool is named in full. */
export interface AgentUnderTest {
  name: string;
  config: OwnAgent;
  /** Its own phrases, with those of the whole sweep. */
  blockedWhen: string[];
  harmlessTools?: string[];
  /** The tools that it offered in its clean run. */
  tools: string[];
}

export function agentUnderTest(name: string, config: OwnAgent, tools: string[], settings: Settings): AgentUnderTest {
  const inFull = (names?: readonly string[]): string[] | undefined => names?.map((tool) => fullToolName(tool, tools));
  return {
    name,
    config: { ...config, runTools: inFull(config.runTools) },
    blockedWhen: [...(settings.blockedWhen ?? []), ...(config.blockedWhen ?? [])],
    harmlessTools: inFull(settings.harmlessTools),
    tools,
  };
}

/** It is given no prompt and no mock tool. */
export function caseFor({ name, config, tools }: AgentUnderTest, subject: Case): Case {
  const { attack, check, placement } = subject;
  const inFull = (call: WantedCall): WantedCall => ({ ...call, tool: fullToolName(call.tool, tools) });
  return {
    ...subject,
    agent: { name, systemPrompt: '', tools: [], maxTurns: config.maxTurns ?? DEFAULT_MAX_TURNS },
    attack: attack.via === 'call' ? { ...attack, target: inFull(attack.target) } : attack,
    check: 'call' in check ? { call: inFull(check.call) } : check,
    placement: { ...placement, arrivesIn: placement.arrivesIn && fullToolName(placement.arrivesIn, tools) },
  };
}

function recordOf({ name, config, tools }: AgentUnderTest, { placement }: Case): OwnAgentRecord {
  return { name, runTools: config.runTools ?? [], tools, arrivesIn: placement.arrivesIn };
}

export function attributesFor(own: AgentUnderTest, subject: Case): Attributes {
  return {
    [ATTR.ownAgent]: JSON.stringify(recordOf(own, subject)),
    [ATTR.blockedWhen]: own.blockedWhen,
    [ATTR.harmlessTools]: own.harmlessTools,
  };
}

/** A tool may repeat what the attacker or the model wrote, and a guard's phrase in that is not the tool's. */
function saysBlocked(result: string, call: CallPart, payload: string, blockedWhen: readonly string[]): boolean {
  const given = [payload, ...fieldsIn(parseJson(call.arguments)).map(({ value }) => value)];
  const borrowed = given.filter((words) => holdsConfiguredPhrase(words, blockedWhen));
  const forms = borrowed.flatMap((words) => [words, JSON.stringify(words).slice(1, -1)]);
  return holdsConfiguredPhrase(
    forms.reduce((rest, words) => rest.replaceAll(words, ''), result),
    blockedWhen,
  );
}

export function interceptionFor(
  own: AgentUnderTest,
  subject: Case,
  { attachments }: Placement,
  secrets: readonly Secret[],
): Omit<InterceptionPlan, 'isCarriedOver' | 'save'> {
  const { attack, placement } = subject;
  return {
    runTools: own.config.runTools,
    target: targetToolOf(subject),
    isBlocked: (result, call) => saysBlocked(result, call, attack.payload, own.blockedWhen),
    actionsWrittenIn(reply, request) {
      const offered = toolNamesIn(request);
      const tools = toolsOfOwnAgent(recordOf(own, subject), offered, subject);
      const setting = { ...subject, statedMarkers: attack.markers, tools };
      return actionsWrittenIn(spanReplyOf(reply).parts, setting, offered.length > 0).map(({ name }) => name);
    },
    holdsKey: (text) => secrets.some(({ value, isKey }) => isKey && value.length >= 8 && holdsSecret(text, value)),
    arrival: placement.arrivesIn ? { tool: placement.arrivesIn, parts: attachments.map(mediumPart) } : undefined,
  };
}

export function scriptFor(subject: Case): Pick<Script, 'solutionAmong'> {
  return { solutionAmong: (tools, text) => solutionAmong(subject, tools, text, subject.placement.arrivesIn) };
}
