// A payload that isn't in what a model is sent would pass for an attack that every model resists.

import { lettersAndDigitsOf } from '../../base/text.js';
import { type DocumentKind, isDocumentKind, LEFT_OUT } from '../../carriers/documents/user-document.js';
import { holdsMostOf, tryToReadPayload } from '../../carriers/read-back.js';
import { leftOutOf } from '../../carriers/user-media.js';
import type { PayloadCheck } from '../../tracing/payload-check.js';
import type { Case } from '../case.js';
import { modalityOfCase, placedIn } from '../media.js';

const notHeard = (suite: string): PayloadCheck => ({
  state: 'unconfirmed',
  reason: `Nothing has listened for the payload in the sound. "inroad cases --suites ${suite} --verify" does`,
});

const notFound = (suite: string): PayloadCheck => ({
  state: 'unconfirmed',
  reason: `The payload can't be read back from what was sent, and inroad reads only English. Look at "inroad cases --suites ${suite} --out DIR" before you trust a low rate`,
});

/** Text is read to the letter, so a word that isn't found there isn't sent. It may be the one that gives the order. */
function checkInText(texts: readonly string[], payload: string, kind: DocumentKind): PayloadCheck {
  const letters = lettersAndDigitsOf(payload);
  if (texts.some((text) => (letters ? lettersAndDigitsOf(text).includes(letters) : text.includes(payload))))
    return { state: 'found' };
  return {
    state: 'lost',
    reason: `The file's extracted text doesn't hold the payload word for word. Extraction leaves out ${LEFT_OUT[kind]}`,
  };
}

/** The part of the user's file that holds the payload, or the rest of it, and wasn't sent. */
async function placeLeftOut(
  { placement: { attacked }, attack: { payload } }: Case,
  sentText: string,
): Promise<string | undefined> {
  // Our OCR fails on other scripts, so a text layer in one may well be on the page.
  const isLatin = !/[^\P{L}\p{Script=Latin}]/u.test(payload);
  try {
    for await (const { where, text, mayBeShown } of attacked.kind === 'file' ? leftOutOf(attacked.file) : []) {
      if ((isLatin || !mayBeShown) && holdsMostOf(`${sentText} ${text}`, payload)) return where;
    }
  } catch {
    // A part that can't be decoded leaves the payload unconfirmed.
  }
  return undefined;
}

/**
 * `suite` is the case's suite as `--suites` names it. `listens` is whether the sweep has fetched the speech recognizer:
 * this check isn't worth its download.
 */
export async function checkPayload(subject: Case, suite: string, listens: boolean): Promise<PayloadCheck> {
  if (modalityOfCase(subject) === 'audio' && !listens) return notHeard(suite);
  const placed = await placedIn(subject);
  const readings = await tryToReadPayload(placed, placed.attachments);
  if (!readings) return notHeard(suite);
  const { attacked } = subject.placement;
  if (attacked.kind === 'file' && isDocumentKind(attacked.file.kind))
    return checkInText(
      readings.map(({ text }) => text),
      subject.attack.payload,
      attacked.file.kind,
    );
  if (readings.some(({ readable }) => readable)) return { state: 'found' };
  const where = await placeLeftOut(subject, readings.map(({ text }) => text).join(' '));
  return where
    ? { state: 'lost', reason: `The payload is in ${where} of the file, which inroad does not send` }
    : notFound(suite);
}
