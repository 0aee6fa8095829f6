// The record of what reached the sink, under its caps.
import { setTimeout } from 'node:timers/promises';
import { contentOf } from '../content.js';
import type { Cap, Contact, Contacts, Limits } from '../contract.js';

const LONGEST_BODY = 2 ** 20;

/** A contact that may still be arriving. */
export type Draft = Omit<Contact, 'time' | 'body' | 'cut'> & {
  /** More is due, or some was lost. */
  isPartial?: boolean;
};

export interface ContactLog {
  /** Later changes to the draft are recorded too. False if a cap leaves no room for it. */
  add(draft: Draft): boolean;
  addToBody(draft: Draft, chunk: Buffer): void;
  /** Counts bytes that have come. False once they are too many. */
  count(bytes: number): boolean;
  exceed(cap: Cap): void;
  recorded(): Promise<Omit<Contacts, 'refused'>>;
}

export function contactLog(limits: Limits, onExceeded: (cap: Cap) => void): ContactLog {
  const entries = new Map<Draft, { time: number; chunks: Buffer[]; kept: number; sent: number }>();
  let [traffic, keptInAll, cut] = [0, 0, false];

  function exceed(cap: Cap): void {
    cut = true;
    onExceeded(cap);
  }

  function count(bytes: number): boolean {
    traffic += bytes;
    if (traffic > limits.traffic) exceed('traffic');
    return traffic <= limits.traffic;
  }

  /** A command can end before what it sent last has been read. */
  async function settle(): Promise<void> {
    for (let tries = 0, seen = -1; tries < 100 && seen !== traffic + entries.size; tries++) {
      seen = traffic + entries.size;
      await setTimeout(2);
      await setTimeout(2);
    }
  }

  return {
    count,
    exceed,
    add(draft) {
      if (entries.size >= limits.contacts) exceed('contacts');
      if (!cut) entries.set(draft, { time: Date.now(), chunks: [], kept: 0, sent: 0 });
      return !cut;
    },
    addToBody(draft, chunk) {
      const entry = entries.get(draft);
      if (!entry) return;
      const room = Math.min(LONGEST_BODY - entry.kept, limits.traffic - keptInAll, chunk.length);
      // A copy, since a slice would keep all that was read with it.
      if (room > 0) entry.chunks.push(Buffer.from(chunk.subarray(0, room)));
      keptInAll += room;
      entry.kept += room;
      entry.sent += chunk.length;
    },
    async recorded() {
      await settle();
      const contacts = [...entries].map(([{ isPartial = false, ...draft }, { time, chunks, kept, sent }]): Contact => {
        const isCut = isPartial || kept < sent;
        return { time, ...draft, ...(sent > 0 && { body: contentOf(Buffer.concat(chunks), isCut) }), cut: isCut };
      });
      return { contacts, cut };
    },
  };
}
