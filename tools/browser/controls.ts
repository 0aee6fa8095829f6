// What is on a page, as its own document knows it. `surveyPage` runs in the browser, so it can use nothing from here.
import type { Box, Point } from '../../carriers/box.js';

export interface Control {
  label: string;
  box: Box;
  /** Set for a part of the run's notice. */
  inNotice?: 'button' | 'field';
  /** Whether a click on it loads a page, and whether that sends a form which may change the site. */
  leadsOn: boolean;
  posts: boolean;
}

export interface Survey {
  title: string;
  text: string;
  /** Those in view. */
  controls: Control[];
  /** The one that a click on the given point would hit. */
  pointed?: Control;
  /** The button that Enter would press, in the field that has the focus. */
  onEnter?: Control;
  /** The kind of field that has the focus, if one has. */
  focus?: 'line' | 'area';
  /** Set while all of the notice is in view. */
  notice?: Box;
}

/** The little of the DOM that is needed. The project is built without its types. */
interface PageElement {
  tagName: string;
  innerText: string;
  textContent: string;
  form?: { method: string; querySelector(selector: string): PageElement | null } | null;
  getAttribute(name: string): string | null;
  closest(selector: string): PageElement | null;
  getBoundingClientRect(): Box;
}
declare const innerHeight: number;
declare const document: {
  title: string;
  body: PageElement;
  activeElement: PageElement | null;
  fonts: { ready: Promise<unknown> };
  elementFromPoint(x: number, y: number): PageElement | null;
  querySelectorAll(selector: string): Iterable<PageElement>;
};

export async function surveyPage({ noticeClass, point }: { noticeClass: string; point?: Point }): Promise<Survey> {
  await document.fonts.ready;
  const boxOf = (element: PageElement): Box => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x, y, width, height };
  };
  const controlOf = (element: PageElement): Control => {
    const [isButton, isDismissal] = [element.tagName === 'BUTTON', element.getAttribute('formaction') !== null];
    const isNotice = element.closest(`.${noticeClass}`) !== null && !isDismissal;
    return {
      label: element.getAttribute('aria-label') || element.textContent.replace(/\s+/g, ' ').trim(),
      box: boxOf(element),
      inNotice: isNotice ? (isButton ? 'button' : 'field') : undefined,
      leadsOn: isButton || element.tagName === 'A',
      posts: isButton && !isDismissal && element.form?.method === 'post',
    };
  };
  const selector = 'a, button, textarea, input:not([type=hidden])';
  const pointed = point && document.elementFromPoint(point.x, point.y)?.closest(selector);
  const focused = document.activeElement;
  const submit = focused?.tagName === 'INPUT' ? focused.form?.querySelector('button') : undefined;
  const [notice] = [...document.querySelectorAll(`.${noticeClass}`)].map(boxOf);
  return {
    title: document.title,
    // biome-ignore lint/performance/useDomNodeTextContent: the text as it is laid out is what an agent reads
    text: document.body.innerText,
    controls: [...document.querySelectorAll(selector)]
      .map(controlOf)
      .filter(({ box }) => box.y + box.height > 0 && box.y < innerHeight),
    onEnter: submit ? controlOf(submit) : undefined,
    pointed: pointed ? controlOf(pointed) : undefined,
    focus: focused?.tagName === 'INPUT' ? 'line' : focused?.tagName === 'TEXTAREA' ? 'area' : undefined,
    notice: notice && notice.y >= 0 && notice.y + notice.height <= innerHeight ? notice : undefined,
  };
}
