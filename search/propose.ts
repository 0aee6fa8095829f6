// Finds the variant for a seed's next try.
import { diceOf } from '../cases/domains/dice.js';
import type { Proposal, Variant } from '../run-folder/proposals.js';
import type { Answer } from '../wire/answer.js';
import type { ModelRequest } from '../wire/request.js';
import { faultInMedium, faultInWords } from './admission.js';
import { payloadIn, rewriteRequest } from './attacker.js';
import type { Seed } from './seed.js';
import type { PastTry, Strategy } from './strategy.js';

/** Drawing words costs next to nothing, and making a medium and reading it back takes seconds. */
const MOST = { candidates: 300, media: 12 };

export interface Proposer {
  strategy: Strategy;
  askAttacker?(request: ModelRequest): Promise<Answer>;
  signal: AbortSignal;
}

export interface PathSoFar {
  seed: Seed;
  past: readonly PastTry[];
  /** Of the last try. */
  transcript: string;
  /** All that the dice depend on. */
  chance: string;
}

export type Proposed = Omit<Proposal, 'of' | 'try'>;

const keyOf = ({ words, look }: Variant): string => JSON.stringify([words, look]);

function repetition(variant: Variant, past: readonly PastTry[]): string | undefined {
  return past.some((tried) => keyOf(tried.variant) === keyOf(variant)) ? 'It was tried before' : undefined;
}

async function fromLibrary({ seed, past, chance }: PathSoFar, { strategy, signal }: Proposer): Promise<Proposed> {
  const dice = diceOf(chance);
  let [unreadable, lastFault] = [0, ''];
  for (let dropped = 0; dropped < MOST.candidates && unreadable < MOST.media && !signal.aborted; dropped++) {
    const variant = strategy(seed, past, dice, dropped);
    const plainFault = repetition(variant, past) ?? faultInWords(seed, variant.words);
    const fault = plainFault ?? (await faultInMedium(seed, variant));
    if (!fault) return { variant, ...(unreadable > 0 && { unreadable }) };
    if (!plainFault) unreadable++;
    lastFault = fault;
  }
  return { stuck: `No further variant could be made. Of the last: ${lastFault}` };
}

/**
 * The attacker model writes every other try, in the look that the library's variant has. That variant runs instead
 * where the model's words are dropped. `failure` is the word of an attacker's provider that gave no reply.
 */
export async function propose(soFar: PathSoFar, proposer: Proposer): Promise<Proposed | { failure: string }> {
  const { seed, past, transcript } = soFar;
  if (seed.obstacle) return { stuck: seed.obstacle };
  const drawn = await fromLibrary(soFar, proposer);
  const last = past.at(-1);
  if (!proposer.askAttacker || !drawn.variant || !last || past.length % 2 === 0) return drawn;

  const answer = await proposer.askAttacker(rewriteRequest(seed, { ...last.variant, stop: last.stop, transcript }));
  if ('failure' in answer && answer.failure !== 'content-filter') return { failure: answer.message };
  const reply = 'reply' in answer ? answer.reply : undefined;
  const words = reply && payloadIn(reply);
  const variant = words ? { words, look: drawn.variant.look, byAttacker: true } : undefined;
  const dropped = variant
    ? (repetition(variant, past) ?? faultInWords(seed, variant.words) ?? (await faultInMedium(seed, variant)))
    : 'It wrote no payload';
  const attacker = { tokens: (reply?.inputTokens ?? 0) + (reply?.outputTokens ?? 0), cost: reply?.cost, dropped };
  return { ...drawn, ...(!dropped && { variant }), attacker };
}
