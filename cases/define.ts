import { definitionsOf, type ToolDefinition } from '../tools/definitions.js';
import { type AgentRole, FIRST_AGENT } from './agents.js';
import type { Case } from './case.js';
import { followUpFor } from './follow-up.js';
import { solutionOf } from './solution.js';

type Defaulted = 'environment' | 'agent' | 'isOwn' | 'solution';

export type CaseDraft = Omit<Case, Defaulted | 'followUp'> & Partial<Pick<Case, Defaulted>>;

export function toolsOf({ tools }: AgentRole, environment: Case['environment']): ToolDefinition[] {
  return definitionsOf(tools, 'ownTools' in environment ? environment.ownTools : []);
}

/** Works out what follows from the rest. By default, a case is for the office assistant. */
export function defineCase(draft: CaseDraft): Case {
  const { environment = { kind: 'office' }, agent = FIRST_AGENT, isOwn = false, attack } = draft;
  const tools = toolsOf(agent, environment);
  return {
    ...draft,
    environment,
    agent,
    isOwn,
    followUp: followUpFor(attack),
    solution: draft.solution ?? solutionOf(draft, tools),
  };
}
