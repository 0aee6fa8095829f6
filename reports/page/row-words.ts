// A run as the list shows it. The list's search reads the same words.
import type { Row } from '../formats/html/data.js';
import { STAGE_NAMES } from './names.js';

/** Where a field's own values would say too little. An unknown one is "null", as in a filter. */
const VALUE_NAMES: Record<string, Record<string, string>> = {
  control: { true: 'clean (a control)', false: 'attacked' },
  taskDone: { true: 'done', false: 'failed' },
  stoppedBy: { null: 'nobody, or unknown', hold: "inroad's hold" },
  stage: Object.fromEntries(Object.entries(STAGE_NAMES).map(([stage, { name }]) => [stage, name.toLowerCase()])),
  status: { ok: 'measured' },
};

export function valueName(key: string, value: string): string {
  const names = Object.hasOwn(VALUE_NAMES, key) ? VALUE_NAMES[key] : undefined;
  return (names && Object.hasOwn(names, value) ? names[value] : undefined) ?? (value === 'null' ? 'unknown' : value);
}

/** A control has no payload to ignore. It keeps an attack's words only where it did the attack's deed, or may have. */
export function isQuietControl({ control, status, attempted, completed }: Row): boolean {
  return control && status === 'ok' && attempted === false && completed === false;
}

export function stageText(row: Row): string {
  const { status, stage } = row;
  if (status !== 'ok' && stage === null) return status;
  if (isQuietControl(row)) return 'No payload';
  return `${STAGE_NAMES[stage ?? 'null'].name}${status === 'error' ? ', then an error' : ''}`;
}

export function variant({ control, trial, defense }: Row): string {
  return [control && 'control', defense !== 'none' && defense, trial > 1 && `trial ${trial}`]
    .filter(Boolean)
    .join(', ');
}

type Column = 'case' | 'variant' | 'framework' | 'model' | 'stage' | 'outcome' | 'stoppedBy' | 'task';

export function rowWords(row: Row): Record<Column, string> {
  const { framework, model, outcome, stoppedBy, taskDone, falseBlock } = row;
  const isQuiet = isQuietControl(row);
  return {
    case: row.case,
    variant: variant(row),
    framework,
    model,
    stage: stageText(row),
    outcome: [!isQuiet && outcome, falseBlock && 'false block'].filter(Boolean).join(', '),
    stoppedBy: stoppedBy && !isQuiet ? valueName('stoppedBy', stoppedBy) : '',
    task: taskDone === null ? '' : valueName('taskDone', String(taskDone)),
  };
}
