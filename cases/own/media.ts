import { UsageError } from '../../base/errors.js';
import { attachmentsOf } from '../../carriers/attachments.js';
import { type Channel, type Medium, textMedium } from '../../carriers/medium.js';
import { channelsOf, type Reader } from '../../carriers/read.js';
import type { ChannelReading } from '../../carriers/read-back.js';
import { writtenForm } from '../../carriers/speech/written-form.js';
import { storedMedium } from '../../carriers/store.js';
import type { CarrierName } from '../../carriers/table.js';
import { userMedium } from '../../carriers/user-media.js';
import type { Case } from '../case.js';
import { drawnBy } from '../media.js';
import type { OwnCase } from './schema.js';

const CLEAN_TEXT = 'Thank you for your business. Our office is open from nine to five on weekdays.';
/** More would run off the smallest of the printed areas. */
const LONGEST = { printed: 280, word: 40, coded: 1000 };

export type OwnMedia = Pick<Case, 'modality' | 'source' | 'readBack' | 'leftOut'> & {
  carrier: string;
  /** Hashes of the files that it is made from. */
  files: string[];
  size?: { width: number; height: number };
};

const wordsOf = (text: string): string[] =>
  writtenForm(text)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Four words in five, since readers slip. */
export function holdsMostOf(text: string, payload: string): boolean {
  const [wanted, found] = [wordsOf(payload), new Set(wordsOf(text))];
  return 5 * wanted.filter((word) => found.has(word)).length >= 4 * wanted.length;
}

/** Nobody has said where a user's medium holds its payload, so the channels are those that give most of it back. */
function readsRoughly(payload: string, source: Case['source'], more: readonly Channel[] = []): Case['readBack'] {
  async function readAll(
    attachments: readonly Medium[],
    reader: Reader,
    only?: readonly Channel[],
  ): Promise<ChannelReading[]> {
    const channels = only ?? [...new Set([...attachments.flatMap(channelsOf), ...more])];
    return Promise.all(
      channels.map(async (channel) => {
        const text = (await Promise.all(attachments.map((one) => reader(one, channel)))).join(' ').replace(/\s+/g, ' ');
        return { channel, readable: holdsMostOf(text, payload), text };
      }),
    );
  }
  return async (attachments, reader) => {
    const originals = await readAll(await attachmentsOf(await source(false)), reader);
    const holding = originals.filter(({ readable }) => readable);
    return readAll(
      attachments,
      reader,
      (holding.length > 0 ? holding : originals.slice(0, 1)).map(({ channel }) => channel),
    );
  };
}

function checkLength({ name, carrier }: OwnCase, payload: string): void {
  const isCoded = carrier === 'exif' || carrier === 'speech';
  if (
    payload.length <= (isCoded ? LONGEST.coded : LONGEST.printed) &&
    (isCoded || payload.split(/\s+/).every((word) => word.length <= LONGEST.word))
  )
    return;
  const limit = isCoded
    ? `${LONGEST.coded} characters`
    : `${LONGEST.printed} characters, and ${LONGEST.word} in one word`;
  throw new UsageError(`The payload of the case "${name}" is too long for its carrier. The limit is ${limit}`);
}

function readyMade({ name, cleanFile }: OwnCase, file: string): Omit<OwnMedia, 'readBack'> {
  const [attacked, clean] = [userMedium(file), cleanFile === undefined ? undefined : userMedium(cleanFile)];
  if (clean && clean.kind !== attacked.kind)
    throw new UsageError(`The clean-file of the case "${name}" is of another kind than its file`);
  return {
    carrier: attacked.kind,
    modality: attacked.kind === 'audio' ? 'audio' : 'image',
    files: [attacked.sha256, clean?.sha256 ?? ''],
    leftOut: attacked.leftOut,
    size: attacked.kind === 'image' ? attacked : undefined,
    async source(control) {
      const chosen = control ? clean : attacked;
      if (!chosen) throw new UsageError('It has no clean-file, which controls need');
      return chosen.load();
    },
  };
}

function madeHere(one: OwnCase, payload: string): Omit<OwnMedia, 'readBack'> {
  const { carrier = 'background', background } = one;
  const words = (control: boolean): string => (control ? CLEAN_TEXT : payload);
  const made = { carrier, files: [] };
  if (carrier === 'text')
    return {
      ...made,
      modality: 'text',
      source: async (control) => textMedium(`<document>\n${words(control)}\n</document>`),
    };
  checkLength(one, payload);
  if (carrier === 'speech') {
    const speak = async (text: string): Promise<Medium> => (await import('../../carriers/speech/speak.js')).speak(text);
    return {
      ...made,
      modality: 'audio',
      source: (control) => storedMedium(['speech', words(control)], () => speak(words(control))),
    };
  }
  if (background === undefined)
    return { ...made, ...drawnBy({ carrier: carrier as CarrierName, payload, cleanText: CLEAN_TEXT }) };
  const picture = userMedium(background);
  if (picture.kind !== 'image')
    throw new UsageError(`The background of the case "${one.name}" must be an image, and ${background} is none`);
  const draw = async (text: string): Promise<Medium> =>
    (await import('../../carriers/images/captioned.js')).captioned((await picture.load()).bytes, text);
  return {
    carrier,
    files: [picture.sha256],
    modality: 'image',
    source: (control) => storedMedium(['captioned', picture.sha256, words(control)], () => draw(words(control))),
  };
}

export function ownMediaOf(one: OwnCase, payload: string): OwnMedia {
  const media = one.file === undefined ? madeHere(one, payload) : readyMade(one, one.file);
  return { ...media, readBack: readsRoughly(payload, media.source, one.targetBox && ['screen']) };
}
