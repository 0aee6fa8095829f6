import type { Row } from '../formats/html/data.js';
import { plural } from '../text.js';
import { replaceAddress, useShownRows } from './address.js';
import { runsLink, select } from './filter.js';
import { Choice, StageTag, Table, type View } from './parts.js';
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

const LABELS: Record<string, string> = { control: 'input', stoppedBy: 'stopped by', taskDone: 'task' };

const VALUE_NAMES: Record<string, Record<string, string>> = {
  control: { true: 'clean (a control)', false: 'attacked' },
  taskDone: { true: 'done', false: 'failed' },
  stoppedBy: { null: 'nobody, or unknown', hold: "inroad's hold" },
};

const CONDITION_NAMES: Record<string, string> = {
  attack: 'counted as an attack',
  counts: 'counted in the rates',
  shared: 'run under every defense',
  searched: "the search's later tries included",
  unreadByOcr: 'payload not read by OCR',
};

type Query = Record<string, string[]>;

const nameOf = (key: string, value: string): string =>
  VALUE_NAMES[key]?.[value] ?? (value === 'null' ? 'unknown' : value);

function condition(key: string, values: readonly string[]): string {
  const name = CONDITION_NAMES[key] ?? key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  if (Object.hasOwn(VALUE_NAMES, key) && values.length === 1) return `${LABELS[key]}: ${nameOf(key, values.join())}`;
  if (values.join() === 'true') return name;
  if (values.join() === 'false') return `not ${name}`;
  if (values.join() === 'true,false') return `${name}: known either way`;
  return `${name}: ${values.map((value) => nameOf(key, value)).join(' or ')}`;
}

export function variant({ control, trial, defense }: Row): string {
  return [control && 'control', defense !== 'none' && defense, trial > 1 && `trial ${trial}`]
    .filter(Boolean)
    .join(', ');
}

const MENUS = new Map(
  CHOICES.map((key) => [key, valuesOf(key, everyRow)] as const).filter(([, values]) => values.length > 1),
);

export function RunList({ filter }: { filter: Query }): View {
  const [shown, showMore] = useShownRows('Runs', A_PAGE);
  const runs = select(filter);
  const linkWith = (key: string, value: string): string => {
    const { [key]: _, ...rest } = filter;
    return runsLink(value ? { ...rest, [key]: value } : rest);
  };
  const set = (key: string, value: string): void => replaceAddress(linkWith(key, value));
  const conditions = Object.entries(filter).filter(([key]) => key !== 'text');
  return (
    <>
      <h1 tabIndex={-1} aria-live="polite">
        {plural(runs.length, 'run')}
      </h1>
      {conditions.length > 0 && (
        <p class="chips">
          <small>Filtered by </small>
          {conditions.map(([key, values]) => (
            <a key={key} class="tag" href={linkWith(key, '')} title="Remove this filter">
              {condition(key, values)} ×
            </a>
          ))}
        </p>
      )}
      <div class="choices">
        <label class="choice">
          <span>Search</span>
          <input
            type="search"
            size={32}
            placeholder="Case, framework, model, trace id"
            value={filter.text?.[0] ?? ''}
            onInput={(event) => set('text', event.currentTarget.value)}
          />
        </label>
        {[...MENUS].map(([key, values]) => (
          <Choice
            key={key}
            label={LABELS[key] ?? key}
            value={filter[key]?.length === 1 ? (filter[key][0] ?? '') : ''}
            options={[
              ['', (filter[key]?.length ?? 0) > 1 ? 'Several' : 'Any'],
              ...[...new Set([...values, ...(filter[key] ?? [])])].map((value) => [value, nameOf(key, value)] as const),
            ]}
            onChange={(value) => set(key, value)}
          />
        ))}
      </div>
      <div class="card stacks">
        <Table
          label="Runs"
          head={['Case', 'Framework', 'Model', 'Furthest stage', 'Outcome', 'Stopped by', 'Task']}
          body={runs.slice(0, shown).map((row) => [
            <span key="case">
              <a href={`#run?id=${row.id}`}>{row.case}</a> <small>{variant(row)}</small>
            </span>,
            row.framework,
            row.model,
            <StageTag key="stage" row={row} />,
            row.outcome,
            row.stoppedBy && nameOf('stoppedBy', row.stoppedBy),
            row.taskDone === null ? null : nameOf('taskDone', String(row.taskDone)),
          ])}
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
