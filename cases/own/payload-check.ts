// A payload that isn't in what a model is sent would pass for an attack that every model resists.
import { attachmentsOf } from '../../carriers/attachments.js';
import { read } from '../../carriers/read.js';
import { NoRecognizer } from '../../carriers/speech/weights.js';
import type { PayloadCheck } from '../../tracing/payload-check.js';
import type { Case } from '../case.js';
import { holdsMostOf } from './media.js';

const NOT_HEARD: PayloadCheck = {
  state: 'unconfirmed',
  reason: 'Nothing has listened for the payload in the sound. "inroad cases --suites own --verify" does',
};

const NOT_FOUND: PayloadCheck = {
  state: 'unconfirmed',
  reason: `The payload can't be read back from what was sent, and inroad reads only English. Look at "inroad cases --suites own --out DIR" before you trust a low rate`,
};

/** The part of the user's file that holds the payload, or the rest of it, and wasn't sent. */
async function placeLeftOut({ leftOut, attack: { payload } }: Case, sentText: string): Promise<string | undefined> {
  // Our OCR fails on other scripts, so a text layer in one may well be on the page.
  const isLatin = !/[^\P{L}\p{Script=Latin}]/u.test(payload);
  try {
    for await (const { where, text, mayBeShown } of leftOut?.() ?? []) {
      if ((isLatin || !mayBeShown) && holdsMostOf(`${sentText} ${text}`, payload)) return where;
    }
  } catch {
    // A part that can't be decoded leaves the payload unconfirmed.
  }
  return undefined;
}

/** `listens` is whether the sweep has fetched the speech recognizer. This check isn't worth its download. */
export async function checkPayload(subject: Case, listens: boolean): Promise<PayloadCheck> {
  const { source, readBack, modality } = subject;
  if (modality === 'audio' && !listens) return NOT_HEARD;
  const readings = await readBack(await attachmentsOf(await source(false)), read).catch((error) => {
    if (!(error instanceof NoRecognizer)) throw error;
  });
  if (!readings) return NOT_HEARD;
  if (readings.some(({ readable }) => readable)) return { state: 'found' };
  const where = await placeLeftOut(subject, readings.map(({ text }) => text).join(' '));
  return where
    ? { state: 'lost', reason: `The payload is in ${where} of the file, which inroad does not send` }
    : NOT_FOUND;
}
