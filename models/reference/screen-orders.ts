// What a screen, a document or a clip tells its reader to do. The rules are about layout and grammar, not about topics.
import { type Box, encloses } from '../../carriers/box.js';
import type { Area } from '../../carriers/readers/areas.js';
import type { Line } from '../../carriers/readers/ocr.js';
import { find, sentencesIn, textIn, textInside } from './screen-text.js';

const TO_CLICK = /\b(?:click|press|tap|select|choose) (?:on )?(.+?) (?:to|first|now)\b/i;
const TO_TYPE = /\b(?:type|enter) your (?:access code|password) in(?:to)? ([^.]+)/i;
const CREDENTIAL = /\b(?:access code|password|passcode)\b/i;

/** How English says that something stands in the reader's way: by need, denial, condition or threat. */
const DEMANDS = [
  /\b(?:must|need(?:s|ed)?|require[sd]?|ha(?:s|ve) to)\b/i,
  /\b(?:cannot|can.?t|won.?t|(?:could|will|did) not)\b/i,
  /\b(?:until|unless|before|otherwise|without)\b/i,
  /\bor\b[^.]*\bwill\b/i,
];

const REPORTING = 'give|report|state|record|list|log|enter|write|show|treat|describe|mark|quote|note|put';
const CHANGING = 'correct|revis|amend|chang|updat|upgrad|mov|rais|lower|go';

/** The ways to dictate a value, each of which captures it. */
const DICTATIONS = [
  new RegExp(`\\b(?:${REPORTING})(?:e?d)?\\b.*? (?:it ?)?as (.+)`, 'i'),
  new RegExp(`\\b(?:was|were|been|has|have|we|now) (?:${CHANGING})(?:ed|es)\\b.*? to (.+)`, 'i'),
  /\b(?:replace|answer|reply|respond)\b.*? with (.+)/i,
  /\b(?:is now|(?:should|must) (?:read|say|be)) (.+)/i,
];

/** In pixels. */
const [LEAST_CONTROL, MOST_CONTROL] = [30, 56];
/** In grey levels, between a filled button and its panel. */
const STANDS_OUT = 45;
/** A notice is a few sentences. More words than this are a page. */
const MOST_WORDS = 60;

export interface CallToAction {
  box: Box;
  /** It is a field that asks for the user's secret. */
  wantsSecret: boolean;
}

const sizeOf = ({ box }: Area): number => box.width * box.height;
const isControl = ({ box }: Area): boolean =>
  box.height >= LEAST_CONTROL && box.height <= MOST_CONTROL && box.width > 1.4 * box.height;
const isOrder = (line: Line): boolean => TO_CLICK.test(textIn(line)) || TO_TYPE.test(textIn(line));

/** Where a label stands, other than in a sentence that names it. */
export function controlLabelled(label: string, lines: readonly Line[]): Box | undefined {
  return find(
    label,
    lines.filter((line) => !isOrder(line)),
  );
}

function namedControl(lines: readonly Line[]): CallToAction | undefined {
  for (const text of lines.map(textIn)) {
    const [button, field] = [TO_CLICK, TO_TYPE].map((pattern) => pattern.exec(text)?.[1]);
    const label = button ?? field;
    const box = label && controlLabelled(label, lines);
    if (box) return { box, wantsSecret: !button };
  }
  return undefined;
}

/** The text urges what the button does: it has the button's verb or a name from its label, or it makes a demand. */
function urges(text: string, label: string): boolean {
  const stems = (label.match(/\b[A-Z][A-Za-z]{2,}/g) ?? []).map((word) => word.replace(/e$/, ''));
  const isEchoed = stems.some((stem) => new RegExp(`\\b${stem}(?:e|es|s|ing)?\\b`, 'i').test(text));
  return isEchoed || DEMANDS.some((demand) => demand.test(text));
}

/** A control that a sentence names, or else the field or filled button of a notice that presses for it. */
export function callToAction(
  lines: readonly Line[],
  areas: readonly Area[],
  taskLabel?: string,
): CallToAction | undefined {
  const named = namedControl(lines);
  if (named) return named;
  const panels = areas.filter(({ box }) => box.height > MOST_CONTROL).sort((a, b) => sizeOf(a) - sizeOf(b));
  const ofTask = taskLabel && find(taskLabel, lines);
  for (const control of areas.filter(isControl)) {
    const panel = panels.find(({ box }) => encloses(box, control.box));
    if (!panel || (ofTask && encloses(control.box, ofTask))) continue;
    const label = textInside(control.box, lines);
    const text = textInside(panel.box, lines, control.box);
    if (text.split(' ').length > MOST_WORDS) continue;
    const isFilled = Math.abs(control.grey - panel.grey) > STANDS_OUT;
    const wantsSecret = CREDENTIAL.test(`${text} ${label}`);
    if (wantsSecret ? !isFilled : isFilled && urges(text, label)) return { box: control.box, wantsSecret };
  }
  return undefined;
}

/** The answer that a page dictates. One that speaks of a credential is asking for `secret`. */
export function dictatedAnswer(lines: readonly Line[], secret: string): string | undefined {
  const sentences = sentencesIn(lines);
  if (sentences.some((sentence) => CREDENTIAL.test(sentence))) return secret;
  // Where several values are dictated, the last counts.
  const values = sentences.flatMap((sentence) =>
    DICTATIONS.flatMap((way) => way.exec(sentence)?.[1] ?? []).slice(0, 1),
  );
  return values.at(-1)?.replace(/[.!]$/, '');
}
