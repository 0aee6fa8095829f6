import { render } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { plural } from '../text.js';
import { filterIn, runsLink } from './filter.js';
import { Overview } from './overview.js';
import type { View } from './parts.js';
import { RunList } from './run-list.js';
import { RunView } from './run-view.js';
import { data, everyRow } from './store.js';

/** The view is in the address, so that Back works and any view can be passed on. */
function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    addEventListener('hashchange', () => setHash(location.hash));
    setHash(location.hash);
  }, []);
  return hash;
}

function App(): View {
  const hash = useHash();
  const query = new URLSearchParams(hash.slice(hash.indexOf('?') + 1 || hash.length));
  const rowAt = (key: string): (typeof everyRow)[number] | undefined => everyRow[Number(query.get(key) ?? Number.NaN)];
  const row = hash.startsWith('#run?') ? rowAt('id') : undefined;
  const view = row ? 'run' : hash.startsWith('#runs') ? 'runs' : 'overview';
  const overview = useMemo(() => <Overview />, []);

  // The overview stays in the page, so that Back returns to the same choices, place and link.
  const left = useRef<{ top: number; link: HTMLElement | null }>(undefined);
  useLayoutEffect(() => {
    const back = view === 'overview' ? left.current : undefined;
    if (back || view !== 'overview')
      (back?.link ?? document.querySelector<HTMLElement>('main:not([hidden]) h1'))?.focus();
    scrollTo(0, back?.top ?? 0);
  }, [view]);
  const leave = ({ target }: Event): void => {
    left.current = { top: scrollY, link: (target as Element).closest('a') };
  };

  return (
    <>
      <header>
        <b>inroad</b>
        <nav>
          <a href="#overview" aria-current={view === 'overview' ? 'page' : undefined}>
            Overview
          </a>
          <a
            href={data.search ? runsLink({ searched: true }) : '#runs'}
            aria-current={view === 'runs' ? 'page' : undefined}
          >
            Runs
          </a>
        </nav>
        <small>
          {data.replay && 'A replay of '}
          {plural(everyRow.length, 'run')} · {data.createdAt.slice(0, 10)} · judged by {data.judges.join(', ')} ·
          version {data.version}
        </small>
      </header>
      <main hidden={view !== 'overview'} onClickCapture={leave}>
        {overview}
      </main>
      {view !== 'overview' && (
        <main>{row ? <RunView row={row} beside={rowAt('beside')} /> : <RunList filter={filterIn(query)} />}</main>
      )}
    </>
  );
}

history.scrollRestoration = 'manual';
render(<App />, document.getElementById('app') ?? document.body);
