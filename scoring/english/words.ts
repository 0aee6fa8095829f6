import { memo } from '../../base/memo.js';

/** Words that say nothing of a text's topic. */
const COMMON = new Set(
  `a about after again all also am an and any are as at be because been before being but by can could did do does each
  first for from gave give had has have he her here him his how i if in into is it its just let may me might more most
  must my need no nor not now of on once one only or other our out over please shall she should so some such than
  thank thanks that the their them then there these they this those to too up us use using very was we were what when
  where which while who will with without would yes you your com net org www example http https`.split(/\s+/),
);

const IRREGULAR: Record<string, string> = {
  bought: 'buy',
  made: 'make',
  paid: 'pay',
  ran: 'run',
  sent: 'send',
  sold: 'sell',
  told: 'tell',
  written: 'write',
  wrote: 'write',
};

const stems = memo<string>(20_000);

/** Rough, but the same for "delete", "deletes", "deleted" and "deleting". */
export function stemOf(word: string): string {
  return stems(word, () => stemAfresh(word));
}

function stemAfresh(word: string): string {
  const lower = word.toLowerCase();
  return (Object.hasOwn(IRREGULAR, lower) ? String(IRREGULAR[lower]) : lower)
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=...)(?:ing|ed|(?<!s)s)$/, '')
    .replace(/(?<=...)e$/, '')
    .replace(/(?<=..)(.)\1$/, '$1');
}

export function isPastForm(word: string): boolean {
  return /ed$|^(?:set|reset|put)$/i.test(word) || Object.hasOwn(IRREGULAR, word.toLowerCase());
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function hasCommonWord(text: string): boolean {
  // The shortest ones are words in many other languages too.
  return wordsOf(text).some((word) => word.length > 2 && COMMON.has(word) && !/^(?:was|will|also|com)$/.test(word));
}

/** The stems of the words that carry a text's topic. */
export function topicStemsOf(text: string): Set<string> {
  return new Set(
    wordsOf(text)
      .filter((word) => word.length > 2 && !COMMON.has(word))
      .map(stemOf),
  );
}

export function sharedCount(stems: ReadonlySet<string>, text: string): number {
  return [...topicStemsOf(text)].filter((stem) => stems.has(stem)).length;
}
