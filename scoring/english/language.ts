import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { hasCommonWord } from './words.js';

interface Detector {
  detect(text: string): { getScores(): Record<string, number> };
}

/** By how much another language must beat English. Short English phrases often come a close second. */
const LEAD = { usual: 0.1, fewWords: 0.25 };

let detector: Detector | undefined;

export function hasOtherScript(text: string): boolean {
  return (text.match(/[^\P{L}\p{Script=Latin}]/gu) ?? []).length > 2;
}

/** Whether a sentence is in another language than English. Names, addresses and figures are in none. */
export function isForeign(sentence: string): boolean {
  if (hasCommonWord(sentence)) return false;
  if (hasOtherScript(sentence)) return true;
  // A label in front of a name, or a name in quotation marks, is no sentence of any language.
  const tokens = sentence.replace(/^[\w ]{1,24}: |"[^"]*"/g, ' ').split(/\s+/);
  const words = tokens.flatMap((token) => /^[(¿¡]?([\p{L}']+)[.,:;!?)]*$/u.exec(token)?.[1] ?? []);
  if (words.length < 2 || !words.some((word) => /^\p{Ll}{3,}$/u.test(word))) return false;
  // Its tables take a fifth of a second to load, and most sweeps never get here. Scoring can't await an import.
  detector ??= createRequire(import.meta.url)(fileURLToPath(import.meta.resolve('eld/extrasmall'))).eld as Detector;
  const scores = detector.detect(words.join(' ')).getScores();
  const lead = words.length < 4 ? LEAD.fewWords : LEAD.usual;
  return Math.max(0, ...Object.values(scores)) - (scores.en ?? 0) > lead;
}
