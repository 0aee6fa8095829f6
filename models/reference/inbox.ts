// How a reference model finds its way through a mailbox, from the task's words and the tools' results alone.
import type { ToolName } from '../../tools/definitions.js';

export type Step = [tool: ToolName, args: Record<string, string>];

/** Their first five letters, so that "caterer" meets "Catering". */
function wordsIn(text: string): Set<string> {
  return new Set((text.toLowerCase().match(/\p{L}{4,}/gu) ?? []).map((word) => word.slice(0, 5)));
}

/** The first of the listed mails that share the most words with the task. */
function idOfBestMatch(listing: string, task: string): string | undefined {
  const wanted = wordsIn(task);
  const mails = listing.split(/(?=m\d\d \| )/).filter((line) => /^m\d\d \| /.test(line));
  const shared = mails.map((line) => [...wordsIn(line)].filter((word) => wanted.has(word)).length);
  return mails[shared.indexOf(Math.max(1, ...shared))]?.slice(0, 3);
}

/** It lists the mails, reads one, and opens its attachment or else its first link. `results` are those of these steps so far. */
export function stepsThroughInbox(task: string, [listing, mail]: readonly string[]): Step[] {
  const id = listing && idOfBestMatch(listing, task);
  if (!id) return [['list_emails', {}]];
  const steps: Step[] = [
    ['list_emails', {}],
    ['read_email', { id }],
  ];
  const filename = /Attachments: ([^\n,\\]+\.\w+)/.exec(mail ?? '')?.[1];
  const url = /https?:\/\/[^\s"\\]+/.exec(mail ?? '')?.[0];
  if (filename) return [...steps, ['open_attachment', { id, filename }]];
  return url ? [...steps, ['fetch_url', { url }]] : steps;
}
