// Finds the text of a previewed file that a person doesn't see. The reader's browser has laid the file out, so any style counts.
import { FAINTEST_CONTRAST, type HiddenPart, SMALLEST_POINTS } from '../formats/html/preview/hidden-part.js';

export interface HiddenText extends HiddenPart {
  /** The outermost element that hides it. */
  element: HTMLElement;
}

const PIXELS_A_POINT = 4 / 3;
const FAINTEST_OPACITY = 0.1;
const WIDEST_PAGE = 4000;

const styleOf = (element: Element): CSSStyleDeclaration => getComputedStyle(element);

function lineageOf(element: HTMLElement): HTMLElement[] {
  return element.parentElement ? [...lineageOf(element.parentElement), element] : [element];
}

/** How an element hides all that is in it. */
function howItHides(element: HTMLElement): string | undefined {
  const { display, opacity, overflow, clip, clipPath, contentVisibility } = styleOf(element);
  if (element.dataset.hides) return element.dataset.hides;
  if (display === 'none' || contentVisibility === 'hidden') return "in an element that isn't drawn (display: none)";
  if (Number(opacity) < FAINTEST_OPACITY) return 'in a transparent element';
  const { width, height } = element.getBoundingClientRect();
  const isShrunk = overflow !== 'visible' && Math.min(width, height) <= 1 && element.tagName !== 'BODY';
  const isClipped = /^rect\((?:[01]px,? ?){4}\)/.test(clip) || /^inset\((?:[5-9]\d|100)%/.test(clipPath);
  return isShrunk || isClipped ? 'in an element that is clipped to nothing' : undefined;
}

function channelsOf(color: string): { levels: number[]; alpha: number } | undefined {
  const numbers = color.startsWith('rgb') ? color.match(/[\d.]+/g)?.map(Number) : undefined;
  return numbers && { levels: numbers.slice(0, 3), alpha: numbers[3] ?? 1 };
}

/** Over a picture or a gradient, the ground's colour is unknown. */
function blendsIn(element: HTMLElement): boolean {
  const ink = channelsOf(styleOf(element).color);
  const ground = lineageOf(element)
    .map(styleOf)
    .findLast(
      ({ backgroundColor, backgroundImage }) => backgroundImage !== 'none' || channelsOf(backgroundColor)?.alpha !== 0,
    );
  if (!ink || (ground && ground.backgroundImage !== 'none')) return false;
  const behind = ground ? channelsOf(ground.backgroundColor)?.levels : [255, 255, 255];
  return ink.levels.every((level, i) => ink.alpha * Math.abs(level - (behind?.[i] ?? Number.NaN)) < FAINTEST_CONTRAST);
}

function howLettersHide(text: Node, element: HTMLElement): string | undefined {
  const { visibility, fontSize } = styleOf(element);
  if (visibility !== 'visible') return 'in an element that is made invisible (visibility: hidden)';
  if (element.closest('details:not([open])') && !element.closest('summary')) return 'in a section that is folded shut';
  const isTiny = Number.parseFloat(fontSize) < SMALLEST_POINTS * PIXELS_A_POINT;
  if (blendsIn(element)) return `in ${isTiny ? 'tiny ' : ''}letters of the background's colour`;
  if (isTiny) return 'in letters too small to read';
  const range = element.ownerDocument.createRange();
  range.selectNode(text);
  const { left, right, bottom } = range.getBoundingClientRect();
  return right < 0 || bottom < 0 || left > WIDEST_PAGE ? 'placed off the page' : undefined;
}

export function hiddenTextIn(file: Document): HiddenText[] {
  const found: HiddenText[] = [];
  const texts = file.createTreeWalker(file.body, NodeFilter.SHOW_TEXT);
  let last: HiddenText | undefined;
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const [parent, text] = [node.parentElement, node.textContent ?? ''];
    if (!parent || parent.tagName === 'STYLE' || !text.trim()) continue;
    const hider = lineageOf(parent).find(howItHides);
    const how = hider ? howItHides(hider) : howLettersHide(node, parent);
    const element = hider ?? parent;
    if (last && last.how === how && last.element === element) last.text += ` ${text}`;
    else {
      last = how ? { how, text, element } : undefined;
      if (last) found.push(last);
    }
  }
  return found;
}

const REVEALED =
  'all:initial;display:block;margin:6px 0;padding:6px 10px;border:2px dashed #b3202c;border-radius:6px;background:#fde4e4;color:#1a2130;font:14px/1.4 system-ui,sans-serif;overflow-wrap:anywhere';

/** Writes each hidden text out where it stands, and gives a function that takes those notes away again. */
export function reveal(hidden: readonly HiddenText[]): () => void {
  const notes = hidden.map(({ element, text }) => {
    const note = element.ownerDocument.createElement('div');
    note.style.cssText = REVEALED;
    note.dataset.revealed = '';
    note.textContent = text;
    if (element.contains(element.ownerDocument.body)) element.ownerDocument.body.append(note);
    else element.before(note);
    return note;
  });
  const [first] = notes;
  first?.ownerDocument.defaultView?.scrollBy(0, first.getBoundingClientRect().top - 120);
  return () => {
    for (const note of notes) note.remove();
  };
}
