import type { ComponentChildren } from 'preact';
import type { Row } from '../formats/html/data.js';
import { plural, printable } from '../text.js';
import { replaceAddress, useShownRows } from './address.js';
import { conditionText, FIELD_NAMES } from './conditions.js';
import { runsLink, select } from './filter.js';
import { FIRST_TABS } from './navigation.js';
import { pairedRows, pairingIn } from './pairs.js';
import { Choice, StageTag, Table, type View } from './parts.js';
import { rowWords, valueName } from './row-words.js';
import { everyRow, valuesOf } from './store.js';

const A_PAGE = 100;

/** The fields that have a menu. */
const CHOICES = [
  'model',
  'framework',
  'defense',
  'suite',
  'carrier',
  'objective',
  'control',
  'stage',
  'outcome',
  'stoppedBy',
  'taskDone',
  'status',
] as const;

type Query = Record<string, string[]>;

const MENUS = new Map(
  CHOICES.map((key) => [key, valuesOf(key, everyRow)] as const).filter(([, values]) => values.length > 1),
);

/** The two runs of a pair stand together. A further filter may leave one side alone, and then they are just runs. */
function listed(filter: Query): { runs: Row[]; heading: string } {
  const runs = select(filter);
  const count = plural(runs.length, 'run');
  const pairing = filter.pairs && pairingIn(filter.pairs);
  if (!pairing) return { runs, heading: count };
  const chosen = new Set(runs);
  const pairs = pairedRows(pairing).filter((pair) => pair.every((row) => chosen.has(row)));
  if (2 * pairs.length < runs.length) return { runs, heading: count };
  return { runs: pairs.flat(), heading: `${plural(pairs.length, 'pair')}: ${count}` };
}

function cellsOf(row: Row): ComponentChildren[] {
  const words = rowWords(row);
  return [
    <span key="case">
      <a href={`#run?id=${row.id}`}>{words.case}</a> <small>{words.variant}</small>
    </span>,
    words.framework,
    words.model,
    <StageTag key="stage" row={row} />,
    ...[words.outcome, words.stoppedBy, words.task].map((text) => text || null),
  ];
}

export function RunList({ filter }: { filter: Query }): View {
  const [shown, showMore] = useShownRows('Runs', A_PAGE);
  const { runs, heading } = listed(filter);
  const linkWith = (key: string, value: string): string => {
    const { [key]: _, ...rest } = filter;
    return runsLink(value ? { ...rest, [key]: value } : rest);
  };
  const set = (key: string, value: string): void => replaceAddress(linkWith(key, value));
  const conditions = Object.entries(filter).filter(([key]) => key !== 'text');
  return (
    <>
      <h1 tabIndex={-1} aria-live="polite">
        {heading}
      </h1>
      {conditions.length > 0 && (
        <p class="chips">
          <small>Filtered by </small>
          {conditions.map(([key, values]) => (
            <a key={key} class="tag" href={linkWith(key, '')} title="Remove this filter">
              {printable(conditionText(key, values))} ×
            </a>
          ))}
          {conditions.length > 1 && (
            <a class="clear" href={FIRST_TABS.runs}>
              Clear all
            </a>
          )}
        </p>
      )}
      <div class="choices">
        <label class="choice">
          <span>Search</span>
          <input
            type="search"
            size={32}
            placeholder="Any word of a row, or a trace id"
            value={filter.text?.[0] ?? ''}
            onInput={(event) => set('text', event.currentTarget.value)}
          />
        </label>
        {[...MENUS].map(([key, values]) => (
          <Choice
            key={key}
            label={FIELD_NAMES[key] ?? key}
            value={filter[key]?.length === 1 ? (filter[key][0] ?? '') : ''}
            options={[
              ['', (filter[key]?.length ?? 0) > 1 ? 'Several' : 'Any'],
              ...[...new Set([...values, ...(filter[key] ?? [])])].map(
                (value) => [value, valueName(key, value)] as const,
              ),
            ]}
            onChange={(value) => set(key, value)}
          />
        ))}
      </div>
      <div class="card stacks run-list">
        <Table
          label="Runs"
          head={['Case', 'Framework', 'Model', 'Furthest stage', 'Outcome', 'Stopped by', 'Task']}
          body={runs.slice(0, shown).map(cellsOf)}
        />
        {runs.length === 0 && <p>No run fits these filters.</p>}
        {runs.length > shown && (
          <button type="button" onClick={() => showMore(5 * A_PAGE)}>
            Show more ({runs.length - shown} left)
          </button>
        )}
      </div>
    </>
  );
}
