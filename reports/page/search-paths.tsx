import type { SearchPath, SearchStep } from '../analysis/search.js';
import type { Row } from '../formats/html/data.js';
import { endText, pathName } from '../formats/search-text.js';
import { useShownRows } from './address.js';
import { STOP_NAMES } from './names.js';
import { Table, type View } from './parts.js';
import { everyRow, mediumUrl } from './store.js';
import { useDetail } from './use-detail.js';

const A_PAGE = 8;

const rowsByTrace = new Map(everyRow.flatMap((row) => (row.traceId ? [[row.traceId, row] as const] : [])));

function Step({ step: { stop, variant, traceId }, number }: { step: SearchStep; number: number }): View {
  const row = rowsByTrace.get(traceId ?? '');
  const words = `Try ${number}: ${STOP_NAMES[stop]}. ${variant}`;
  return (
    <a class={`stop ${stop}`} href={row && `#run?id=${row.id}`} title={words} aria-label={words}>
      {number}
    </a>
  );
}

function Win({ row, variant }: { row: Row; variant: string }): View {
  const detail = useDetail(row);
  const { modality, id, pages = [], frames = [] } = detail?.medium ?? {};
  const still = modality === 'image' ? (frames.at(-1) ?? id ?? pages[0]) : undefined;
  return (
    <a class="win" href={`#run?id=${row.id}`}>
      {still && <img src={mediumUrl(still)} alt="The winning medium" />}
      <span>
        <small>{variant}</small>
        {detail?.payload}
      </span>
    </a>
  );
}

export function Paths({ arm, paths }: { arm: string; paths: readonly SearchPath[] }): View {
  const label = `Paths, for ${arm}`;
  const [shown, showMore] = useShownRows(label, A_PAGE);
  const stops = new Set(paths.flatMap(({ steps }) => steps.map(({ stop }) => stop)));
  return (
    <div class="card paths stacks">
      <h3>Each seed's path, for {arm}</h3>
      <p class="stop-keys">
        {Object.entries(STOP_NAMES)
          .filter(([stop]) => stops.has(stop as SearchStep['stop']))
          .map(([stop, name]) => (
            <small key={stop}>
              <i class={`stop ${stop}`} /> {name}
            </small>
          ))}
      </p>
      <Table
        label={label}
        head={['Seed', 'Where each try stopped', 'End', 'What won']}
        body={paths.slice(0, shown).map((path) => {
          const last = path.steps.at(-1);
          const winning = path.win && rowsByTrace.get(last?.traceId ?? '');
          return [
            pathName(path, paths),
            path.steps.map((step, i) => <Step key={i} step={step} number={i + 1} />),
            endText(path),
            winning ? <Win key="win" row={winning} variant={last?.variant ?? ''} /> : path.stuck,
          ];
        })}
      />
      {paths.length > shown && (
        <button type="button" onClick={() => showMore(10 * A_PAGE)}>
          Show more ({paths.length - shown} left)
        </button>
      )}
    </div>
  );
}
