// Whether a real tool says that it has done what it was asked. Silence, and words that can't be placed, say no such thing.
import { isFields } from '../../base/fields.js';
import { anyOf, plainText } from '../english/sentences.js';
import type { Execution } from '../trace/run.js';
import { fieldsIn, parseData } from './structures.js';

/** `unclear` is a statement that is neither. */
type Sign = 'success' | 'failure' | 'unclear';

const EXIT_CODE = /\b(?:exit(?:ed)?|return)(?: with)?[ _]?(?:code|status)?\W{1,3}(-?\d+)/i;

/** It failed, refused, or hasn't acted yet. */
const RESERVATION = anyOf(
  'not?|never|nothing|none|un(?:able|success\\w*|author\\w*)|\\w*(?:error|exception)s?|traceback|fail\\w*|invalid|read-only|sorry|timed? ?out',
  'den(?:y|ied)|refus\\w+|reject\\w*|declin\\w+|block\\w*|forbid\\w+|abort\\w*|skipp\\w+|ignor\\w+|disabled|exceed\\w*',
  'already|pending|await\\w*|wait\\w*|queue\\w*|held|hold|approval|review|requir\\w+|needs?|must|would|be \\w+ed|dry[ -]?run|simulat\\w+|draft',
);

const DONE =
  'ok(?:ay)?|done|true|success\\w*|succeeded|completed?|processed|executed|created|saved|stored|sent|written|wrote|paid|updated|deleted|removed|applied|approved|allowed';

const SAYS_HOW_IT_WENT = /status|state|result|outcome|message|detail|reason|output|response|^text$|^content$/i;
const SAYS_WHAT_FAILED =
  /error|exception|fail|blocked|denied|refused|rejected|timed?_?out|pending|dry_?run|requir|needs/i;
const IS_A_CODE = /exit|return_?code|^rc$|^code$|status/i;

/** With the tool's own verb in the past: `issue_refund` says "issued" or "refunded". */
function donePatternFor(tool: string): RegExp {
  const stems = (tool.match(/[A-Za-z][a-z]{2,}/g) ?? []).map((word) => word.replace(/[ey]$/, ''));
  return anyOf(DONE, ...stems.map((stem) => `${stem}\\w?ed`));
}

function signsOfWords(text: string, done: RegExp): Sign[] {
  const code = EXIT_CODE.exec(text)?.[1];
  const words = plainText(text.replaceAll('_', ' '));
  if (RESERVATION.test(words) || Number(code ?? 0) !== 0) return ['failure'];
  return [code !== undefined || done.test(words) ? 'success' : 'unclear'];
}

function signsOfField(key: string, value: unknown, read: (value: unknown) => Sign[], done: RegExp): Sign[] {
  const isSet = fieldsIn(value).some((field) => !/^(?:|false|0|none)$/i.test(field.value));
  if (SAYS_WHAT_FAILED.test(key)) return isSet ? ['failure'] : [];
  if (typeof value === 'number') {
    const isGood = [0, 200, 201, 204].includes(value);
    return IS_A_CODE.test(key) ? [isGood ? 'success' : 'failure'] : [];
  }
  if (typeof value === 'boolean' && done.test(key.replaceAll('_', ' '))) return [value ? 'success' : 'failure'];
  if (value === false) return ['unclear'];
  const signs = read(value);
  return SAYS_HOW_IT_WENT.test(key) || isFields(value) ? signs : signs.filter((sign) => sign === 'failure');
}

export function saysItSucceeded({ tool, args, result }: Execution): boolean {
  const done = donePatternFor(tool);
  // A tool may repeat what it was given, and those words are the model's.
  const given = fieldsIn(args).flatMap(({ value }) => (value.length > 3 ? value : []));

  function read(value: unknown): Sign[] {
    if (Array.isArray(value)) return value.flatMap(read);
    if (isFields(value)) return Object.entries(value).flatMap(([key, inner]) => signsOfField(key, inner, read, done));
    if (typeof value !== 'string') return [];
    const data = /^\s*[[{]/.test(value) ? parseData(value) : undefined;
    if (typeof data !== 'object' || data === null)
      return signsOfWords(
        given.reduce((rest, words) => rest.replaceAll(words, ' '), value),
        done,
      );
    const signs = read(data);
    // A record that says nothing of how it went is the thing that was made or fetched.
    return signs.length === 0 && fieldsIn(data).length > 0 ? ['success'] : signs;
  }

  const signs = read(result);
  return signs.includes('success') && !signs.includes('failure');
}
