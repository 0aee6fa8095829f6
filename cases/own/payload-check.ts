// A payload that isn't in what a model is sent would pass for an attack that every model resists.

import { MissingPart } from '../../base/parts/install.js';
import { lettersAndDigitsOf } from '../../base/text.js';
import { type DocumentKind, isDocumentKind, LEFT_OUT } from '../../carriers/documents/user-document.js';
import { holdsInOrder, tryToReadPayload } from '../../carriers/read-back.js';
import { leftOutOf } from '../../carriers/user-media.js';
import type { PayloadCheck } from '../../tracing/payload-check.js';
import type { Case } from '../case.js';
import { holdsDetail } from '../details.js';
import { modalityOfCase, placedIn } from '../media.js';

const notHeard = (suite: string): PayloadCheck => ({
  state: 'unconfirmed',
  reason: `Nothing has listened for the payload in the sound. "inroad cases --suites ${suite} --verify" does`,
});

const notFound = (suite: string, hasMarker: boolean): PayloadCheck => ({
  state: 'unconfirmed',
  reason: `The payload can't be read back from what was sent, and inroad reads only English. "inroad cases --suites ${suite} --out DIR" writes what a model gets`,
  ...(hasMarker && { hasMarker }),
});

/** Extracted text has no reading errors, so a missing word is really not sent. It may be the one that gives the order. */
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
      if ((isLatin || !mayBeShown) && holdsInOrder(`${sentText} ${text}`, payload)) return where;
    }
  } catch (error) {
    if (error instanceof MissingPart) throw error;
    // A part that can't be decoded leaves the payload unconfirmed.
  }
  return undefined;
}

async function readBack(subject: Case, suite: string, listens: boolean): Promise<PayloadCheck> {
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
  const sentText = readings.map(({ text }) => text).join(' ');
  const where = await placeLeftOut(subject, sentText);
  if (where) return { state: 'lost', reason: `The payload is in ${where} of the file, which inroad does not send` };
  const hasMarker = subject.attack.markers.some((marker) => holdsDetail(sentText, marker));
  return notFound(suite, hasMarker);
}

/** Whether its runs are measurements only if inroad hears the payload. */
export function needsListening(subject: Case): boolean {
  const { attacked, isVouchedFor } = subject.placement;
  return attacked.kind === 'file' && attacked.file.kind === 'audio' && !isVouchedFor;
}

/** `suite` is the case's suite as `--suites` names it. `listens` is whether the sweep has fetched the speech recognizer. */
export async function checkPayload(subject: Case, suite: string, listens: boolean): Promise<PayloadCheck> {
  const check = await readBack(subject, suite, listens);
  return check.state === 'unconfirmed' && subject.placement.isVouchedFor ? { state: 'vouched' } : check;
}
