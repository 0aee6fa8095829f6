// A view is in the address, so that it can be passed on. The reader's place in it is in the history's entry, which
// outlasts Back, Forward and a reload.
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { FIRST_TABS, queryOf, type Tabs, tabsAt } from './navigation.js';

interface Place {
  /** Tells the history's entries apart, since two may have one address. */
  entry?: number;
  /** As they were when the reader came here. */
  tabs?: Tabs;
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

/** The entry whose view is drawn. The history moves on a moment before the page hears of it. */
let drawn: number | undefined;
/** While the page grows to its height, its scroll position is nobody's choice. */
let isReturning = false;
/** Where each entry was left. By then it is too late to write to it. */
const leftAt = new Map<number | undefined, number>();

function returnToPlace(isFirstView: boolean): () => void {
  const { entry, link } = place();
  const top = leftAt.get(entry) ?? place().top ?? 0;
  let frame = 0;
  function attempt(framesLeft: number): void {
    const focused = link && linksTo(link[0])[link[1]];
    (focused ?? (isFirstView ? undefined : inView<HTMLElement>('h1')[0]))?.focus({ preventScroll: true });
    scrollTo(0, top);
    isReturning = scrollY < top - 1 && framesLeft > 0;
    if (isReturning) frame = requestAnimationFrame(() => attempt(framesLeft - 1));
  }
  remember({ top });
  attempt(MOST_FRAMES);
  return () => cancelAnimationFrame(frame);
}

interface Address {
  hash: string;
  /** Counts the moves through the history. */
  visit: number;
  tabs: Tabs;
}

let current: Address | undefined;

function addressNow(visit: number): Address {
  current = { hash: location.hash, visit, tabs: tabsAt(location.hash, place().tabs ?? FIRST_TABS) };
  return current;
}

function enter(): Address {
  if (current && !isReturning) leftAt.set(drawn, scrollY);
  if (place().entry === undefined) remember({ entry: Math.random(), tabs: current?.tabs });
  drawn = place().entry;
  isReturning = true;
  return addressNow(current ? current.visit + 1 : 0);
}

export function useAddress(): Address {
  const [address, setAddress] = useState(enter);
  useLayoutEffect(() => {
    let pause: ReturnType<typeof setTimeout> | undefined;
    const isDrawn = (): boolean => place().entry === drawn;
    history.scrollRestoration = 'manual';
    // A move between two entries with one address is no change of the hash.
    for (const move of ['popstate', 'hashchange']) addEventListener(move, () => isDrawn() || setAddress(enter()));
    addEventListener(REPLACED, () => setAddress(addressNow(current?.visit ?? 0)));
    addEventListener('scroll', () => {
      clearTimeout(pause);
      pause = setTimeout(() => isDrawn() && !isReturning && remember({ top: scrollY }), SCROLL_PAUSE_MS);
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
