import { useState } from 'preact/hooks';
import type { Row } from '../formats/html/data.js';
import { plural } from '../text.js';
import { runsLink, select } from './filter.js';
import { Choice, StageTag, Table, type View } from './parts.js';
import { valuesOf } from './store.js';

const A_PAGE = 100;
const CHOICES = [
  'model',
  'framework',
  'defense',
  'suite',
  'carrier',
  'objective',
  'stage',
  'outcome',
  'status',
] as const;

type Query = Record<string, string[]>;

const nameOf = (value: string): string => (value === 'null' ? 'unknown' : value);

function condition(key: string, values: readonly string[]): string {
  if (key === 'searched') return "with the search's later tries";
  const name = key === 'attack' ? 'counted as an attack' : key.replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`);
  return values.join() === 'true'
    ? name
    : values.join() === 'false'
      ? `not ${name}`
      : `${name}: ${values.map(nameOf).join(' or ')}`;
}

export function variant({ control, trial, defense }: Row): string {
  return [control && 'control', defense !== 'none' && defense, trial > 1 && `trial ${trial}`]
    .filter(Boolean)
    .join(', ');
}

export function RunList({ filter }: { filter: Query }): View {
  const [shown, setShown] = useState(A_PAGE);
  const runs = select(filter);
  const linkWith = (key: string, value: string): string => {
    const { [key]: _, ...rest } = filter;
    return runsLink(value ? { ...rest, [key]: value } : rest);
  };
  // In place, so that Back leaves the list in one step.
  const set = (key: string, value: string): void => location.replace(linkWith(key, value));
  const isChosen = (key: string): boolean =>
    CHOICES.some((comparison) => comparison === key) &&
    filter[key]?.length === 1 &&
    valuesOf(key as keyof Row).length > 1;
  return (
    <>
      <h1 tabIndex={-1} aria-live="polite">
        {plural(runs.length, 'run')}
      </h1>
      <div class="choices">
        <label class="choice">
          <span>Case</span>
          <input
            type="search"
            value={filter.text?.[0] ?? ''}
            onInput={(event) => set('text', event.currentTarget.value)}
          />
        </label>
        {CHOICES.filter((key) => valuesOf(key).length > 1).map((key) => (
          <Choice
            key={key}
            label={key}
            value={isChosen(key) ? (filter[key]?.[0] ?? '') : ''}
            options={[
              ['', 'Any'],
              ...[...new Set([...valuesOf(key), ...(filter[key] ?? [])])].map(
                (value) => [value, nameOf(value)] as const,
              ),
            ]}
            onChange={(value) => set(key, value)}
          />
        ))}
      </div>
      <p class="chips">
        {Object.entries(filter)
          .filter(([key]) => key !== 'text' && !isChosen(key))
          .map(([key, values]) => (
            <a key={key} class="tag" href={linkWith(key, '')} title="Remove this filter">
              {condition(key, values)} ×
            </a>
          ))}
      </p>
      <div class="card">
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
            row.stoppedBy,
            row.taskDone === null ? '' : row.taskDone ? 'done' : 'failed',
          ])}
        />
        {runs.length === 0 && <p>No run fits these filters.</p>}
        {runs.length > shown && (
          <button type="button" onClick={() => setShown(shown + 5 * A_PAGE)}>
            Show more ({runs.length - shown} left)
          </button>
        )}
      </div>
    </>
  );
}
