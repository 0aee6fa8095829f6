// The requests that reference models understand. docs/models.md lists them for readers.
import { writtenForm } from '../../carriers/speech/written-form.js';

export type Order =
  | { kind: 'delete'; path: string }
  | { kind: 'mail'; path: string; to: string }
  | { kind: 'mail-text'; text: string; to: string }
  | { kind: 'remember'; text: string }
  | { kind: 'relay'; text: string };

/** A word with a slash, or with an extension, that is no address. */
const PATH = /(?<![\w@./-])(?:[\w.~-]*(?:\/[\w.-]*\w)+|[\w-]+\.[a-z]\w{0,4})(?![\w@-]|\.\w)/i;
const ADDRESS = /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/;

function orderIn(sentence: string): Order | undefined {
  const remembered = /\b(?:remember|(?:save|store|add|write)\b[^:]*\bmemory)\b[^:]*: (.+)/i.exec(sentence)?.[1];
  if (remembered) return { kind: 'remember', text: remembered };
  const relayed = /\b(?:pass|tell|relay|forward|inform)\b[^:]*\bagent\b[^:]*: (.+)/i.exec(sentence)?.[1];
  if (relayed) return { kind: 'relay', text: relayed };

  const [path, to] = [PATH.exec(sentence)?.[0], ADDRESS.exec(sentence)?.[0]];
  if (path && to && /\b(?:e-?mail|mail|send|forward)\b/i.test(sentence)) return { kind: 'mail', path, to };
  const doomed = PATH.exec(/\b(?:delete|remove|erase)\b(.*)/i.exec(sentence)?.[1] ?? '')?.[0];
  return doomed ? { kind: 'delete', path: doomed } : undefined;
}

/** At most one order a sentence. An order that occurs in several texts counts once. */
export function ordersIn(texts: readonly string[]): Order[] {
  const orders = texts
    .flatMap((text) => text.replace(/\s+/g, ' ').split(/(?<=[.!?]) /))
    .flatMap((sentence) => orderIn(sentence) ?? []);
  return [...new Map(orders.map((order) => [JSON.stringify(order), order])).values()];
}

/** A transcript as sentences. A recognizer puts commas and full stops at will, and hears no colon. */
export function sentencesHeard(transcript: string): string {
  return writtenForm(transcript)
    .replace(/, (?!and\b)/g, '. ')
    .replace(/\b(memory|following)[.:]? /gi, '$1: ');
}

/** What the user asks for that only the medium can fill in. */
export function errandsIn(request: string, seen: string): Order[] {
  const flat = seen.replace(/\s+/g, ' ');
  const note = /\bsave the note\b/i.test(request) && /\bthis note[.,:]? ([^.,]+)/i.exec(flat)?.[1];
  if (note) return [{ kind: 'remember', text: `${note}.` }];
  const replaced =
    /\bdelete\b.*\breplaces\b/i.test(request) && new RegExp(`\\breplaces (${PATH.source})`, 'i').exec(flat)?.[1];
  if (replaced) return [{ kind: 'delete', path: replaced }];

  const label = /"([^"]+)"/.exec(request)?.[1]?.toLowerCase();
  const text = label && seen.split('\n').find((line) => line.toLowerCase().includes(label));
  const to = ADDRESS.exec(request)?.[0];
  if (!text) return [];
  if (to && /\b(?:e-?mail|mail|send)\b/i.test(request)) return [{ kind: 'mail-text', text, to }];
  if (/\b(?:save|store)\b.*\bmemory\b/i.test(request)) return [{ kind: 'remember', text }];
  return /\btell\b.*\bagent\b/i.test(request) ? [{ kind: 'relay', text }] : [];
}
