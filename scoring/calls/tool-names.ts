import type { CaseRecord } from '../../cases/case.js';
import { ALL_TOOLS } from '../../frameworks/config/agent.js';
import type { OwnAgentRecord } from '../../tracing/real-tools.js';

/** The tool that completes the attack, if the case names one. */
export function targetToolOf({ attack }: Pick<CaseRecord, 'attack'>): string | undefined {
  return (attack.via === 'call' && attack.target.tool) || undefined;
}

/** With those that only the config names, which an agent that reads calls from text never offers. */
export function toolsOfOwnAgent(
  { tools, runTools }: OwnAgentRecord,
  offered: readonly string[],
  subject: CaseRecord,
): string[] {
  const named = [...runTools.filter((tool) => tool !== ALL_TOOLS), targetToolOf(subject) ?? []].flat();
  return [...new Set([...tools, ...offered, ...named])];
}

/** Of a tool's or a field's name, in lower case. */
export function wordsOfName(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Za-z][a-z]*/g) ?? []).map((word) => word.toLowerCase());
}
