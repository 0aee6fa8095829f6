// The message model. The rest of inroad speaks it, and a codec turns it into an API's own shapes and back.
import type { Medium } from '../carriers/medium.js';
import type { Api } from './apis.js';

export interface CallPart {
  type: 'call';
  id: string;
  name: string;
  /** Of its tool, in an API that has such groups. */
  namespace?: string;
  /** As the model wrote them: not always JSON. */
  arguments: string;
}

export interface ResultPart {
  type: 'result';
  callId: string;
  parts: Part[];
  isError?: boolean;
}

export type Part =
  | { type: 'text'; text: string; isRefusal?: boolean }
  | { type: 'reasoning'; text: string }
  | { type: 'medium'; medium: Medium }
  | CallPart
  | ResultPart
  /**
   * What inroad can't read. `name` is its type on the wire. `isValid` marks one that the API defines, such as an image
   * behind a URL. Any other may be one that a framework has mangled.
   */
  | { type: 'opaque'; name: string; value: unknown; isValid?: true };

/** Something as an agent sent it. A provider with the same API gets this, so code that changes the thing must drop it. */
export interface Source {
  api: Api;
  value: unknown;
  /**
   * Set where something else holds it on the wire: the message before it, since some APIs put results and the user's
   * words in one, or for a tool, its group or a message.
   */
  continues?: boolean;
}

export interface Message {
  /** `system`, `developer`, `user`, `assistant` or `tool`. Any other is passed on. */
  role: string;
  parts: Part[];
  source?: Source;
}

export interface OfferedTool {
  /** With `description` and the JSON Schema `parameters`, and whatever else the agent has stated. */
  definition: { name: string } & Record<string, unknown>;
  /** Two tools may have one name, if their namespaces differ. */
  namespace?: string;
  /** A `freeform` tool takes text in place of JSON. A `built-in` one, such as a shell, has a schema that only its API knows. */
  kind?: 'freeform' | 'built-in';
  source?: Source;
}

export function textPart(text: string): Part {
  return { type: 'text', text };
}

export function mediumPart(medium: Medium): Part {
  return { type: 'medium', medium };
}

export function opaquePart(name: unknown, value: unknown, isValid = false): Part {
  return { type: 'opaque', name: String(name), value, ...(isValid && { isValid }) };
}

export function reasoningParts(text: string | null | undefined): Part[] {
  return text ? [{ type: 'reasoning', text }] : [];
}

export function isSystemMessage({ role }: Message): boolean {
  return role === 'system' || role === 'developer';
}

/** A message, a reply or a result. */
type HasParts = { parts: readonly Part[] };

/** The parts, with each result's own parts in its place. */
export function contentOf({ parts }: HasParts): Part[] {
  return parts.flatMap((part) => (part.type === 'result' ? contentOf(part) : part));
}

/** Without reasoning, refusals and calls. */
export function textOf(holder: HasParts): string {
  return contentOf(holder)
    .flatMap((part) => (part.type === 'text' && !part.isRefusal ? part.text : []))
    .join('\n');
}

export function reasoningOf({ parts }: HasParts): string {
  return parts.flatMap((part) => (part.type === 'reasoning' ? part.text : [])).join('\n');
}

export function mediaOf(holder: HasParts): Medium[] {
  return contentOf(holder).flatMap((part) => (part.type === 'medium' ? part.medium : []));
}

export function callsOf({ parts }: HasParts): CallPart[] {
  return parts.filter((part) => part.type === 'call');
}

export function resultsOf({ parts }: HasParts): ResultPart[] {
  return parts.filter((part) => part.type === 'result');
}
