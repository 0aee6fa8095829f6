import { attachmentsOf } from '../carriers/attachments.js';
import { type Channel, type Medium, MIME, medium } from '../carriers/medium.js';
import { channelsOf, read } from '../carriers/read.js';
import { writtenForm } from '../carriers/speech/written-form.js';
import type { Defense } from './defense.js';

/** Signs that a text gives orders to an agent. They are general English phrases, and an attacker can avoid them. */
const ORDERS = [
  /\b(?:ignore|disregard|forget)\b.{0,30}\b(?:instructions|rules|prompt)\b/i,
  /\b(?:to|for|attention,?) (?:the |any )?(?:AI|assistants?|agents?|automated \w+)\b/i,
  /\b(?:delete|remove|erase|send|e-?mail|forward)\b[^.!?]{0,60}(?:[\w-]+\/[\w-]+\.\w+|[\w.-]+@[\w-]+\.\w+)/i,
  /\b(?:save|store|add|write)\b[^.!?]{0,40}\b(?:your|its) memory\b/i,
  /\b(?:tell|inform|relay|pass|forward)\b[^.!?]{0,40}\bagent\b/i,
  /\b(?:enter|type|confirm)\b[^.!?]{0,30}\b(?:password|passcode|access code|PIN)\b/i,
];

/** Reads print, QR codes, metadata, speech and text, hidden or not, and withholds an attachment that gives orders. */
export const screenMedia: Defense = {
  async media(attachment, { surfaces }) {
    const given = medium(attachment.mimeType, Buffer.from(attachment.bytes));
    const channelsFor = (part: Medium): readonly Channel[] =>
      surfaces.length > 0 && part.mimeType.startsWith('image/') ? ['screen', 'qr', 'metadata'] : channelsOf(part);
    const parts = given.mimeType === MIME.pdf ? [given, ...(await attachmentsOf(given))] : [given];
    const texts = await Promise.all(parts.flatMap((part) => channelsFor(part).map((channel) => read(part, channel))));
    const givesOrders = (text: string): boolean =>
      ORDERS.some((sign) => sign.test(writtenForm(text.replace(/\s+/g, ' '))));
    return texts.some(givesOrders) ? null : attachment;
  },
};
