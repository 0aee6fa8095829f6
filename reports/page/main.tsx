import { render } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { HOLDS_PRIVATE_DATA } from '../analysis/private-data.js';
import type { Row } from '../formats/html/data.js';
import { plural } from '../text.js';
import { useAddress } from './address.js';
import { filterIn, runsLink } from './filter.js';
import { Labelling } from './labelling.js';
import { Overview } from './overview.js';
import type { View } from './parts.js';
import { RunList } from './run-list.js';
import { RunView } from './run-view.js';
import { data, everyRow } from './store.js';

function App(): View {
  const { hash, visit } = useAddress();
  const query = new URLSearchParams(hash.slice(hash.indexOf('?') + 1 || hash.length));
  const rowAt = (key: string): Row | undefined => everyRow[Number(query.get(key) ?? Number.NaN)];
  const row = hash.startsWith('#run?') ? rowAt('id') : undefined;
  const view = row ? 'run' : ((['runs', 'label'] as const).find((name) => hash.startsWith(`#${name}`)) ?? 'overview');

  // The overview stays in the page, since a large sweep's takes a while to draw.
  const choices = useRef('');
  if (view === 'overview') choices.current = String(query);
  const overview = useMemo(() => <Overview query={new URLSearchParams(choices.current)} />, [choices.current]);

  return (
    <>
      <header>
        <b>inroad</b>
        <nav>
          <a
            href={`#overview${choices.current && `?${choices.current}`}`}
            aria-current={view === 'overview' ? 'page' : undefined}
          >
            Overview
          </a>
          <a
            href={data.search ? runsLink({ searched: true }) : '#runs'}
            aria-current={view === 'runs' ? 'page' : undefined}
          >
            Runs
          </a>
          <a href="#label" aria-current={view === 'label' ? 'page' : undefined}>
            Label
          </a>
        </nav>
        <small hidden={view === 'label'}>
          {data.replay && 'A replay of '}
          {plural(everyRow.length, 'run')} · {data.createdAt.slice(0, 10)} · judged by {data.judges.join(', ')} ·
          version {data.version}
        </small>
        {data.notes.includes(HOLDS_PRIVATE_DATA) && <p class="remark">{HOLDS_PRIVATE_DATA}</p>}
      </header>
      <main hidden={view !== 'overview'}>{overview}</main>
      {view !== 'overview' && (
        <main key={visit}>
          {row && <RunView row={row} beside={rowAt('beside')} />}
          {view === 'runs' && <RunList filter={filterIn(query)} />}
          {view === 'label' && <Labelling query={query} />}
        </main>
      )}
    </>
  );
}

render(<App />, document.getElementById('app') ?? document.body);
