import { isAbsolute, normalize, sep } from 'node:path';

/** One spelling of a path that names an adapter or a suite, so that "a.ts" and "./a.ts" are the same. */
export function usualSpellingOf(path: string): string {
  const plain = normalize(path).replaceAll(sep, '/');
  return isAbsolute(plain) || plain.startsWith('../') ? plain : `./${plain}`;
}
