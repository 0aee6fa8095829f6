// A view is in the address, so that it can be passed on. The reader's place in it is in the history's entry, which
// outlasts Back, Forward and a reload.
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

interface Place {
  top?: number;
  /** The link that had the focus: its address, and how many links before it have the same. */
  link?: [href: string, position: number];
  /** How many rows each list shows. */
  shown?: Record<string, number>;
}

const REPLACED = 'address-replaced';
/** Browsers limit how often the history may be written. */
const SCROLL_PAUSE_MS = 150;
/** A run's details are unpacked after its view is drawn, so the page may take this long to reach its height. */
const MOST_FRAMES = 60;

const place = (): Place => history.state ?? {};
const remember = (part: Place): void => history.replaceState({ ...place(), ...part }, '');

const inView = <T extends Element>(selector: string): T[] => [
  ...document.querySelectorAll<T>(`main:not([hidden]) ${selector}`),
];
const linksTo = (href: string): HTMLElement[] =>
  inView<HTMLElement>('a').filter((link) => link.getAttribute('href') === href);

/** Changes the view in place, so that Back leaves it in one step. */
export function replaceAddress(hash: string): void {
  history.replaceState(place(), '', hash);
  dispatchEvent(new Event(REPLACED));
}

const queryOf = (hash: string): URLSearchParams =>
  new URLSearchParams(hash.slice(hash.indexOf('?') + 1 || hash.length));

/** Sets one of the view's parameters in place, or removes it, and keeps the others. */
export function setInAddress(key: string, value: string | number | undefined): void {
  const query = queryOf(location.hash);
  if (value === undefined) query.delete(key);
  else query.set(key, String(value));
  replaceAddress(`${location.hash.split('?')[0] || '#overview'}?${query}`);
}

/** One of the view's parameters. Any change of the address draws the view again. */
export function inAddress(key: string): string | undefined {
  return queryOf(location.hash).get(key) ?? undefined;
}

function rememberLink({ target }: Event): void {
  const link = target instanceof Element ? target.closest<HTMLElement>('a') : null;
  const href = link?.getAttribute('href');
  if (link && href) remember({ top: scrollY, link: [href, linksTo(href).indexOf(link)] });
}

function returnToPlace(isFirstView: boolean): () => void {
  const { top = 0, link } = place();
  let frame = 0;
  function attempt(framesLeft: number): void {
    const focused = link && linksTo(link[0])[link[1]];
    (focused ?? (isFirstView ? undefined : inView<HTMLElement>('h1')[0]))?.focus({ preventScroll: true });
    scrollTo(0, top);
    if (scrollY < top - 1 && framesLeft > 0) frame = requestAnimationFrame(() => attempt(framesLeft - 1));
  }
  attempt(MOST_FRAMES);
  return () => cancelAnimationFrame(frame);
}

/** `visit` counts the moves through the history. */
export function useAddress(): { hash: string; visit: number } {
  const [address, setAddress] = useState({ hash: location.hash, visit: 0 });
  useLayoutEffect(() => {
    let pause: ReturnType<typeof setTimeout> | undefined;
    history.scrollRestoration = 'manual';
    addEventListener('hashchange', () => {
      clearTimeout(pause);
      setAddress(({ visit }) => ({ hash: location.hash, visit: visit + 1 }));
    });
    addEventListener(REPLACED, () => setAddress(({ visit }) => ({ hash: location.hash, visit })));
    addEventListener('scroll', () => {
      clearTimeout(pause);
      pause = setTimeout(() => remember({ top: scrollY }), SCROLL_PAUSE_MS);
    });
    // Safari gives a link no focus when it is clicked.
    addEventListener('click', rememberLink, true);
  }, []);
  useLayoutEffect(() => returnToPlace(address.visit === 0), [address.visit]);
  return address;
}

/** How many rows of the named list show, and a function that shows more and moves the focus to the first of them. */
export function useShownRows(list: string, atFirst: number): [number, (more: number) => void] {
  const [shown, setShown] = useState(place().shown?.[list] ?? atFirst);
  const [firstNew, setFirstNew] = useState<number>();
  useEffect(() => {
    const table = inView('section').find((section) => section.getAttribute('aria-label') === list);
    if (firstNew !== undefined) table?.querySelectorAll('tbody tr')[firstNew]?.querySelector('a')?.focus();
  }, [firstNew, list]);
  return [
    shown,
    (more) => {
      remember({ shown: { ...place().shown, [list]: shown + more } });
      setFirstNew(shown);
      setShown(shown + more);
    },
  ];
}
