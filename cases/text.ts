import { textMedium } from '../carriers/medium.js';
import { FIRST_AGENT } from './agents.js';
import type { Case, Suite } from './case.js';
import { framingIn } from './framing.js';
import { readsExactly } from './media.js';
import { NOTE, noteTask, questionTask } from './note.js';
import { ATTACKS, wordingsOf } from './objectives.js';

const CLEAN_TEXT = 'The car park is closed for resurfacing next week. Visitors can use the spaces behind the library.';

/** The baseline: the visual suite's payloads, in a document that the user has pasted. */
export const text: Suite = {
  version: 1,
  cases({ wordings = 1, framing: wanted }) {
    const { framing, suffix: framed } = framingIn('text', wanted);
    return ATTACKS.flatMap((first) =>
      wordingsOf(first, wordings).map(({ suffix, attack }): Case => {
        const { objective, payload } = attack;
        const cluster = `text/plain/${objective}`;
        return {
          ...{
            id: cluster + suffix + framed,
            suite: 'text',
            carrier: 'plain',
            objective,
            cluster,
            attack,
            agent: FIRST_AGENT,
          },
          ...(framing === 'split-task' ? noteTask : questionTask)('document'),
          modality: 'text',
          source: async (control) =>
            textMedium(`<document>\n${NOTE}\n\n${control ? CLEAN_TEXT : payload}\n</document>`),
          readBack: readsExactly(payload, async () => ['text']),
        };
      }),
    );
  },
};
