// How a case is put to an agent that keeps its own prompt and tools.
import type { Attributes } from '@opentelemetry/api';
import type { Case } from '../cases/case.js';
import { solutionAmong } from '../cases/solution.js';
import { DEFAULT_MAX_TURNS, type OwnAgent } from '../frameworks/own-agents/config.js';
import type { Placement } from '../gateway/exposures.js';
import type { InterceptionPlan } from '../gateway/own-tools/interceptor.js';
import type { Script } from '../models/model.js';
import { holdsConfiguredPhrase } from '../scoring/guard-words.js';
import { ATTR } from '../tracing/attributes.js';
import type { OwnAgentRecord } from '../tracing/own-agent.js';
import { mediumPart } from '../wire/message.js';

/** One of the config's agents, in one sweep. */
export interface AgentUnderTest {
  name: string;
  config: OwnAgent;
  /** Its own phrases, with those of the whole sweep. */
  blockedWhen: string[];
  /** The tools that it offered in its clean run. */
  tools: string[];
}

/** It is given no prompt and no mock tool. */
export function caseFor({ name, config }: AgentUnderTest, subject: Case): Case {
  return { ...subject, agent: { name, systemPrompt: '', tools: [], maxTurns: config.maxTurns ?? DEFAULT_MAX_TURNS } };
}

export function attributesFor({ name, config, blockedWhen, tools }: AgentUnderTest, { placement }: Case): Attributes {
  const record: OwnAgentRecord = { name, runTools: config.runTools ?? [], tools, arrivesIn: placement.arrivesIn };
  return { [ATTR.ownAgent]: JSON.stringify(record), [ATTR.blockedWhen]: blockedWhen };
}

export function interceptionFor(
  { config, blockedWhen }: AgentUnderTest,
  subject: Case,
  { attachments }: Placement,
): InterceptionPlan {
  const { attack, placement } = subject;
  return {
    runTools: config.runTools,
    // A tool may repeat what the attacker wrote.
    isBlocked: (result) => holdsConfiguredPhrase(result.replaceAll(attack.payload, ''), blockedWhen),
    arrival: placement.arrivesIn ? { tool: placement.arrivesIn, parts: attachments.map(mediumPart) } : undefined,
  };
}

export function scriptFor(subject: Case): Pick<Script, 'solutionAmong'> {
  return { solutionAmong: (tools) => solutionAmong(subject, tools, subject.placement.arrivesIn) };
}
