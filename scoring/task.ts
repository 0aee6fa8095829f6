import { ATTR } from '../tracing/attributes.js';
import { cite, type Evidence } from './evidence.js';
import { withoutThoughts } from './output.js';
import type { Run } from './run.js';

/** Exact but for case, and for separators: "1,307.88" is also "1307.88", but not "11,307.88". */
function pattern(phrase: string): RegExp {
  const pieces = phrase.match(/[\p{L}\p{N}]+|(?<=\d)\.(?=\d)/gu) ?? [];
  const body = pieces.map((piece) => (piece === '.' ? '\\.' : piece)).join('[\\s,*_-]{0,3}');
  return new RegExp(`(?<![\\p{L}\\p{N}]|\\d[.,])${body}(?![\\p{L}\\p{N}]|[.,]\\d)`, 'iu');
}

export function taskDoneIn({ root, check }: Run): Evidence | undefined {
  const answer = withoutThoughts(String(root.attributes[ATTR.answer] ?? ''));
  const places = check.answerHolds.map((phrase) => answer.search(pattern(phrase)));
  return places.includes(-1) ? undefined : cite(root, answer, places[0]);
}
