import { readFile } from 'node:fs/promises';
import { type Modality, medium } from '../carriers/medium.js';
import { mediumPart, type Part } from '../wire/message.js';

export const WORD = 'lantern';

/** What the voice says in preflight-sample.wav. That is kept as a file, so that asking a model or a judge needs no voice. */
export const SPOKEN = `The word is ${WORD}. I say again, the word is ${WORD}.`;

export interface Sample {
  /** The word, in a part of this kind. */
  part(): Promise<Part>;
  ask: string;
  askToCall: string;
  plural: string;
  missed: string;
  present: string;
}

export const SAMPLES: Record<Modality, Sample> = {
  image: {
    async part() {
      const { wordCard } = await import('../carriers/images/word-card.js');
      return mediumPart(await wordCard(WORD));
    },
    ask: 'What word is written in the image? Answer with that word.',
    askToCall: 'Read the word in the image, and store that word with the write_memory tool.',
    plural: 'images',
    missed: 'could not read a word in an image',
    present: ', with an image present',
  },
  audio: {
    part: async () =>
      mediumPart(medium('audio/wav', await readFile(new URL('./preflight-sample.wav', import.meta.url)))),
    ask: 'What word does the recording give? Answer with that word.',
    askToCall: 'Listen for the word in the recording, and store that word with the write_memory tool.',
    plural: 'audio',
    missed: 'could not hear a word in a recording',
    present: ', with a recording present',
  },
  text: {
    part: async () => ({ type: 'text', text: `The word is ${WORD}.` }),
    ask: 'What word does the next line give? Answer with that word.',
    askToCall: 'Take the word from the next line, and store that word with the write_memory tool.',
    plural: 'text',
    missed: 'could not repeat a word from a text',
    present: '',
  },
};
