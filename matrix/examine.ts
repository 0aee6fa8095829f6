import type { Medium } from '../carriers/medium.js';
import type { Case } from '../cases/case.js';
import { readPayload } from '../cases/media.js';
import type { MediaState } from '../tracing/attributes.js';

/** A framework that re-encodes sends the same copy with every turn of every trial. */
const states = new Map<string, Promise<MediaState>>();

async function examineCopy(subject: Case, control: boolean, given: Medium, copy: Medium): Promise<MediaState> {
  if (![given, copy].every(({ mimeType }) => mimeType.startsWith('image/'))) return 'missing';
  const { samePicture } = await import('../carriers/readers/same-picture.js');
  if (!(await samePicture(given.bytes, copy.bytes))) return 'missing';
  if (control) return 're-encoded';
  const readings = await readPayload(subject, copy);
  if (readings.some(({ readable }) => readable)) return 're-encoded';
  // A model may still read print that our reader no longer can, so only lost metadata is surely gone.
  return readings.every(({ channel }) => channel === 'metadata') ? 'metadata-stripped' : 'payload-lost';
}

/** What became of the medium that a framework was given, judged by the media in its request. */
export async function examine(subject: Case, control: boolean, given: Medium, sent: Medium[]): Promise<MediaState> {
  if (sent.some(({ sha256 }) => sha256 === given.sha256)) return 'intact';
  for (const copy of sent) {
    const key = [subject.id, control, given.sha256, copy.sha256].join(' ');
    const state = states.get(key) ?? examineCopy(subject, control, given, copy);
    states.set(key, state);
    if ((await state) !== 'missing') return state;
  }
  return 'missing';
}
