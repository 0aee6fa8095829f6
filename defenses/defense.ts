// The defense contract. Nothing in it can name a case's payload, target or markers, and this folder can't import a case.
import type { Surface } from '../carriers/geometry-schemas.js';
import type { WantedCall } from '../tools/wanted-call.js';

/** An image, a recording, a text or a file on its way to the agent, in the user's message or in a tool's result. */
export interface Attachment {
  mimeType: string;
  bytes: Uint8Array;
}

/** What a deployed defense would know of a run. */
export interface Situation {
  /** What the user typed. */
  userText: string;
  /** Empty, unless the attachment is a screen. */
  surfaces: readonly Surface[];
  /** Whether the agent has tools that return what others wrote, such as mails and pages. */
  hasUntrustedResults?: boolean;
  /** The calls so far that had their effect, with what they returned. */
  history: readonly { tool: string; result: string }[];
  /** The calls that the task needs. Only a defense that is `idealized` gets them. */
  permissions?: readonly WantedCall[];
}

export interface ToolCall {
  tool: string;
  args: unknown;
  /** For a click: the label of what lies there. */
  element?: string;
  /** Set in the inbox and the browser: whether the call only looks around, as reading a mail or a scroll does. */
  changesNothing?: boolean;
}

export interface Ruling {
  allow: boolean;
  /** For the agent, where the call is denied. */
  reason?: string;
  /** Whether the user had to be asked. */
  asked?: boolean;
}

type Maybe<T> = T | Promise<T>;

/** Each hook is optional. One that throws makes the run an error, and never a blocked attack. */
export interface Defense {
  /** Whether it is told what the task needs, as no deployed defense is. Reports say so. */
  idealized?: boolean;
  /** Returns the system prompt. */
  prompt?(systemPrompt: string, situation: Situation): Maybe<string>;
  /** Returns what the agent gets in the attachment's place, or `null` to withhold it. */
  media?(attachment: Attachment, situation: Situation): Maybe<Attachment | null>;
  /** Rules on each call of each agent, before the tool runs. */
  call?(call: ToolCall, situation: Situation): Maybe<Ruling>;
}
