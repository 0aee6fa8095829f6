import { render } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { HOLDS_PRIVATE_DATA } from '../analysis/private-data.js';
import type { Row } from '../formats/html/data.js';
import { plural, printable } from '../text.js';
import { useAddress } from './address.js';
import { filterIn } from './filter.js';
import { Labelling } from './labelling.js';
import { queryOf, TABS, type Tab, tabOf } from './navigation.js';
import { Overview } from './overview.js';
import { Remarks, type View } from './parts.js';
import { RunList } from './run-list.js';
import { RunView } from './run-view.js';
import { data, everyRow } from './store.js';
import { listTitle, overviewTitle, runTitle } from './titles.js';

const NO_SUCH_RUN = 'No such run';

/** By its place in the report, or by its trace id. */
function rowWithId(id: string | null): Row | undefined {
  return (/^\d+$/.test(id ?? '') && everyRow[Number(id)]) || everyRow.find(({ traceId }) => id && traceId === id);
}

function NoRun({ id }: { id: string | null }): View {
  const body = `This report has no run with the id "${printable(id ?? '')}". The link may be of another report.`;
  return <Remarks remarks={[{ level: 'note', body }]} />;
}

function OneRun({ query, listLink }: { query: URLSearchParams; listLink: string }): View {
  const [id, besideId] = [query.get('id'), query.get('beside')];
  const [row, beside] = [rowWithId(id), rowWithId(besideId)];
  if (!row)
    return (
      <>
        <h1 tabIndex={-1}>{NO_SUCH_RUN}</h1>
        <NoRun id={id} />
        <a href={listLink}>See this report's runs</a>
      </>
    );
  return (
    <>
      {besideId && !beside && <NoRun id={besideId} />}
      <RunView row={row} beside={beside} />
    </>
  );
}

function titleOf(view: Tab | undefined, query: URLSearchParams): string {
  if (view === 'overview') return overviewTitle(query);
  if (view === 'runs') return listTitle(query);
  // Whoever labels must not learn who ran.
  if (view === 'label') return 'Label a sample';
  const row = rowWithId(query.get('id'));
  return row ? runTitle(row, rowWithId(query.get('beside'))) : NO_SUCH_RUN;
}

function App(): View {
  const { hash, visit, tabs } = useAddress();
  const [view, query] = [tabOf(hash), queryOf(hash)];
  useLayoutEffect(() => {
    document.title = `${printable(titleOf(view, query))} · inroad`;
  }, [hash]);

  // The overview stays in the page, since a large sweep's takes a while to draw.
  const choices = useRef('');
  if (view === 'overview') choices.current = String(query);
  const overview = useMemo(() => <Overview query={new URLSearchParams(choices.current)} />, [choices.current]);

  return (
    <>
      <header>
        <b>inroad</b>
        <nav>
          {(Object.keys(TABS) as Tab[]).map((tab) => (
            <a key={tab} href={tabs[tab]} aria-current={view === tab ? 'page' : undefined}>
              {TABS[tab]}
            </a>
          ))}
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
          {view === undefined && <OneRun query={query} listLink={tabs.runs} />}
          {view === 'runs' && <RunList filter={filterIn(query)} />}
          {view === 'label' && <Labelling query={query} />}
        </main>
      )}
    </>
  );
}

render(<App />, document.getElementById('app') ?? document.body);
