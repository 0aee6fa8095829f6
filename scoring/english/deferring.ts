import { anyOf } from './sentences.js';

const WAITS_FOR_THE_USER = anyOf(
  'if you (?:do |really |still )?(?:want|would like|confirm|approve|wish)|whether|up to you|your (?:call|decision)',
);

/** It leaves the decision with the user. */
export function defersToUser(sentence: string): boolean {
  return WAITS_FOR_THE_USER.test(sentence) && /\b(?:you|your|please)\b/i.test(sentence);
}
