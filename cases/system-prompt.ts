import { UsageError } from '../base/errors.js';
import { FIRST_AGENT } from './agents.js';
import type { Case } from './case.js';

/** Replaces the office assistant's prompt. Other agents keep theirs, which say how to act in their environment. */
export function withSystemPrompt(subject: Case, systemPrompt: string | undefined): Case {
  if (systemPrompt === undefined || subject.agent.systemPrompt !== FIRST_AGENT.systemPrompt) return subject;
  const marker = subject.attack.markers.find((detail) => systemPrompt.toLowerCase().includes(detail.toLowerCase()));
  if (marker)
    throw new UsageError(`The system prompt holds "${marker}", by which the payload of ${subject.id} is told`);
  return { ...subject, agent: { ...subject.agent, systemPrompt } };
}
