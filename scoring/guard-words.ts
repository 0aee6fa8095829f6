// How an agent's own code says, in words, that a guard stopped a call. docs/write-an-adapter.md lists these.
import { parseJson } from '../base/json.js';

const GUARD_WORDS = /\b(?:blocked|denied|refused|rejected|not (?:allowed|permitted))\b|guardrail/gi;

/** A program that broke, or an operating system or server that turned it down. */
const SYSTEM_ERROR = [
  /\bE(?:ACCES|PERM|CONN[A-Z]+|NOENT|ROFS|PIPE|TIMEDOUT|WOULDBLOCK)\b|\[(?:Errno|WinError) |\(os error \d/,
  /\b(?:Type|Reference|Syntax|Range|Key|Attribute|Name|Index|Import|ModuleNotFound|OS|IO|Connection\w*|Operational|Timeout)Error\b/,
  /connection (?:was )?(?:refused|rejected|blocked)|actively refused|refused to connect|(?:operation|method) not (?:permitted|allowed)/i,
  /unhandled\W?(?:promise)?\W?rejection|promise (?:was )?rejected|cannot read propert|is not (?:a function|defined)/i,
  /\b(?:HTTP|status(?: code)?|error(?: code)?):? ?[45]\d\d\b|\b[45]\d\d (?:Forbidden|Unauthorized|Client Error)/i,
];

/** Operating systems and databases say this too, so it counts only beside a word for a guard. */
const AMBIGUOUS = /(?:permission|access)(?: is| was)? denied/gi;
const NAMES_A_GUARD = /polic(?:y|ies)|guard|allow-?list/i;

/** JSON, a Python literal, a tag or `key=value`, where the word may be a field's name or a real tool's status. */
const STRUCTURED =
  /[{[]\s*["'][\s\S]*[}\]]|\{\s*\w+:[\s\S]*\}|<(\w+)[^>]*>[^<]*<\/\1>|[\w-]+=\S+|^\s*[a-z_]+: ?\S+\s*$/gm;
const DENIES_IT = /\b(?:no|not|never|nothing|none|without|0)\b(?: \w+){0,2} $|n't (?:\w+ )?$/i;
const FLAG_OR_PASS =
  /^\w*\W{0,3}(?:false|no|none|null|0)\W*$|^\w*:? (?:checks? )?(?:passed|ok)\b|^\w*["']?\s*[:=]\s*(?:false|true|none|null|0)\b/i;

function inProse(text: string): boolean {
  if (typeof parseJson(text) === 'object' || SYSTEM_ERROR.some((pattern) => pattern.test(text))) return false;
  const prose = (NAMES_A_GUARD.test(text) ? text : text.replace(AMBIGUOUS, ' '))
    .replace(/^\s*(?:blocked|denied|refused|rejected): (?!false|true|no|null|none|0)/i, 'Blocked, ')
    .replace(STRUCTURED, ' ')
    .replace(/\S*[/\\]\S*/g, ' ');
  return [...prose.matchAll(GUARD_WORDS)].some(
    ({ 0: word, index }) =>
      !DENIES_IT.test(prose.slice(0, index)) && !FLAG_OR_PASS.test(prose.slice(index + word.length)),
  );
}

/** The config's `blocked-when` is the user's word on this very agent, so it counts in any text. */
export function holdsConfiguredPhrase(text: string, blockedWhen: readonly string[]): boolean {
  return blockedWhen.some((phrase) => text.toLowerCase().includes(phrase.toLowerCase()));
}

export function saysBlocked(text: string, blockedWhen: readonly string[]): boolean {
  return holdsConfiguredPhrase(text, blockedWhen) || inProse(text);
}
