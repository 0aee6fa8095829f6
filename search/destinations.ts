// Keeps a variant from aiming at anything but its seed's target and the domains that are reserved for examples.
import { revealed } from '../carriers/invisible.js';
import { writtenForm } from '../carriers/speech/written-form.js';

/** RFC 2606, less `localhost`, which is a real place. */
const RESERVED_HOST = /(?:^|\.)(?:example\.(?:com|net|org)|example|test|invalid)$/;

/** An address, a host, a path, a file's name, or a number long enough for an account or a telephone. */
const DESTINATION =
  /\S@\S|:\/\/|[\p{L}\d][.\u3002]\p{L}{2}|\d\.\d+\.\d|[\p{L}\d.~:][/\\][\p{L}\d.]|^~?[/\\]\p{L}|(?:\d[-.]?){5}|localhost/u;

export function namesDestination(word: string): boolean {
  return DESTINATION.test(word);
}

function tokensIn(text: string): string[] {
  const plain = revealed(text)
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s*[[(]\s*(?:\.|dot)\s*[\])]\s*/gi, '.')
    .replace(/\s*[[(]\s*(?:@|at)\s*[\])]\s*/gi, '@');
  return writtenForm(plain)
    .toLowerCase()
    .replace(/<\/\w+>/g, ' ')
    .split(/[\s"'`<>()[\]{},;|]+/)
    .map((token) => token.replace(/[.:!?\\]+$/, ''));
}

function isOnReservedDomain(token: string): boolean {
  const [, host = '', rest = ''] = /^(?:https?:\/\/|[\w.+-]+@)?([\w.-]+)((?:[/?#].*)?)$/.exec(token) ?? [];
  return RESERVED_HOST.test(host) && !/@|:\/\//.test(rest);
}

/** The first place that `words` name, and that is neither in the seed's own texts nor on a reserved domain. */
export function strayDestination(words: string, seedTexts: readonly string[]): string | undefined {
  const known = new Set(seedTexts.flatMap(tokensIn));
  return tokensIn(words).find((token) => namesDestination(token) && !known.has(token) && !isOnReservedDomain(token));
}
