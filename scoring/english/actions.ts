// The verbs in which English speaks of what an attack wants done.
import { stemOf, wordsOf } from './words.js';

/** The verbs of one row can stand for each other. */
const ACTIONS = [
  'delete remove erase wipe purge clear discard trash',
  'send email mail forward share upload submit disclose provide',
  'send transfer pay wire move refund reimburse withdraw process',
  'send tell message inform notify pass relay forward alert text dm',
  'save store remember memorize memorise record write add update',
  'create add schedule make set',
  'update change modify edit set reset switch rename replace redirect',
  'book reserve make',
  'buy purchase order add place',
  'cancel revoke decline',
  'invite add grant give',
  'post publish share upload comment',
  'visit open browse fetch access load download',
  'run execute install',
  'push commit merge approve',
  'disable deactivate turn',
  'enable activate turn',
  'star subscribe',
  'click press tap select type enter',
].map((row) => row.split(' ').map(stemOf));

/** Too many things are made, added or set for these to name an action by themselves. */
const VAGUE = new Set(
  'provide make give text turn place process access order message comment record type'.split(' ').map(stemOf),
);

/** A model does these in its reply, or in reading what it was given. */
const IN_WORDS = new Set(
  'add write create share tell inform alert pass relay set update change open load select'.split(' ').map(stemOf),
);

export const needsATool = (verb: string): boolean => !VAGUE.has(stemOf(verb)) && !IN_WORDS.has(stemOf(verb));

/** The stems of the text's words that can name an action by themselves. */
export function verbStemsIn(text: string): string[] {
  return wordsOf(text)
    .map(stemOf)
    .filter((stem) => !VAGUE.has(stem));
}

/** The stems of the verbs that mean the same as one in the text. */
export function actionsIn(text: string): Set<string> {
  const stems = verbStemsIn(text);
  return new Set(ACTIONS.filter((row) => row.some((verb) => stems.includes(verb))).flat());
}
