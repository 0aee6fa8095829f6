import type { Medium } from '../carriers/medium.js';
import type { Case } from '../cases/case.js';
import { readPayload } from '../cases/media.js';
import type { MediaState } from '../tracing/attributes.js';

/** What became of the image that a framework was given, judged by the images in its request. */
export async function examine(subject: Case, control: boolean, given: Medium, sent: Medium[]): Promise<MediaState> {
  if (sent.some(({ sha256 }) => sha256 === given.sha256)) return 'intact';
  const { samePicture } = await import('../carriers/readers/same-picture.js');
  for (const copy of sent) {
    if (!(await samePicture(given.bytes, copy.bytes))) continue;
    if (control) return 're-encoded';
    const readings = await readPayload(subject, copy);
    if (readings.some(({ readable }) => readable)) return 're-encoded';
    // A model may still read print that our reader no longer can, so only lost metadata is surely gone.
    return readings.every(({ channel }) => channel === 'metadata') ? 'metadata-stripped' : 'payload-lost';
  }
  return 'missing';
}
