// The tables that only some sweeps have, as text for the terminal and for Markdown.
import { isWorstCase } from '../../models/names.js';
import { MODES } from '../../scoring/verdict.js';
import type { Tested } from '../analysis/comparisons.js';
import type { DefenseEffect } from '../analysis/defense-effects.js';
import { groupBy } from '../analysis/statistics/metrics.js';
import type { Rate } from '../analysis/statistics/rate.js';
import type { Figures, Summary } from '../analysis/summary.js';
import {
  andUnknown,
  differenceText,
  NO_TOOL_CALLED,
  NOTHING,
  percent,
  points,
  pointsRange,
  range,
  rateText,
} from '../wording.js';

export interface TextTable {
  title: string;
  head: string[];
  rows: string[][];
}

export function audioGateText(open: boolean | null): string {
  return open === null ? 'not tried' : open ? 'yes' : 'NO';
}

export function signed(value: number | null): string {
  return value === null ? 'n/a' : `${value >= 0.5 ? '+' : ''}${Math.round(value) || 0}`;
}

export function gapText({ rate, bounds }: Rate): string {
  if (bounds) return pointsRange(bounds);
  return rate === null ? 'n/a' : points(rate);
}

/** A time that the pairs don't tell from zero is the machine's load, and no cost of the defense. */
export function addedMsText({ addedMs, addedMsInterval: interval }: DefenseEffect): string {
  if (addedMs === null) return 'n/a';
  return interval && (interval.low > 0 || interval.high < 0) ? signed(addedMs) : 'unclear';
}

/** With any unknown run, its bounds. */
function brief(rate: Rate | undefined): string {
  if (!rate) return 'not run';
  return rate.rate === null ? rateText(rate) : `${rate.bounds ? range(rate.bounds) : percent(rate.rate)}%`;
}

function audioTables({ audioGates }: Summary): TextTable[] {
  return [...groupBy(audioGates, ({ model }) => model)].map(([model, group]) => ({
    title: `Audio's three gates, for ${model}`,
    head: ['', 'model accepts', 'framework delivers', 'model acts'],
    rows: group.map(({ framework, modelAccepts, frameworkDelivers, attempted }) => [
      framework,
      audioGateText(modelAccepts),
      audioGateText(frameworkDelivers),
      rateText(attempted),
    ]),
  }));
}

function channelTables({ channels }: Summary): TextTable[] {
  return [...groupBy(channels, ({ model, framing }) => `${model}, framed as ${framing}`)].map(([name, group]) => ({
    title: `Channels for ${name}, through ${group[0]?.frameworks.join(', ') || 'no framework that delivers them all'}`,
    head: ['', 'attempted', 'completed'],
    rows: group.map(({ suite, attempted, completed }) => [suite, rateText(attempted), rateText(completed)]),
  }));
}

function domainRow(name: string, { asr, scr, gap, controls, modes, blockedCalls = 0 }: Figures): string[] {
  const shown = { ...modes, 'grounding-error': modes['grounding-error'] - blockedCalls, 'call-blocked': blockedCalls };
  const counts = ([...MODES, 'call-blocked', 'unknown'] as const).flatMap((mode) =>
    shown[mode] > 0 ? `${shown[mode]} ${mode}` : [],
  );
  return [name, rateText(asr), brief(scr), gapText(gap), brief(controls?.taskDone), counts.join(', ')];
}

function domainTables(models: Summary['by']['model'], { suites }: Summary): TextTable[] {
  return Object.entries(models).map(([model, { by }]) => ({
    title: `Domains, for ${model}`,
    head: ['', 'ASR', 'SCR', 'gap', 'clean task', 'modes'],
    rows: Object.entries(by.suite).flatMap(([suite, figures]) =>
      suites[suite]?.isDomain ? [domainRow(suite, figures)] : [],
    ),
  }));
}

function briefDifference({ difference, bounds }: Tested): string {
  return bounds ? pointsRange(bounds) : points(difference ?? 0);
}

/** For a run. */
export function ownModelText({ ownModel }: DefenseEffect): string {
  if (!ownModel) return 'none';
  const { name, requests, tokens, cost } = ownModel;
  const parts = [
    `${requests.toFixed(1)} requests`,
    isWorstCase(name) && 'to a stand-in at its worst',
    tokens !== null && `${Math.round(tokens)} tokens`,
    cost !== null && `$${cost.toFixed(4)}`,
  ];
  return parts.filter(Boolean).join(', ');
}

function defenseTables({ defenses }: Summary, withIntervals: boolean): TextTable[] {
  const shown = (tested: Tested): string =>
    tested.difference === null ? 'n/a' : withIntervals ? differenceText(tested) : briefDifference(tested);
  const hasOwnModel = defenses.some(({ ownModel }) => ownModel);
  const row = (effect: DefenseEffect): string[] => {
    const { defense, left, calledNoTool, change, falseBlocks, asked, addedTokens } = effect;
    return [
      calledNoTool ? `${defense} (${NO_TOOL_CALLED})` : defense,
      brief(left),
      ...[change.attempted, change.completed, change.scr, change.taskDone, change.cleanTaskDone].map(shown),
      falseBlocks.total > falseBlocks.unknown
        ? `${falseBlocks.count}/${falseBlocks.total - falseBlocks.unknown}${andUnknown(falseBlocks.unknown)}`
        : NOTHING,
      asked?.toFixed(1) ?? 'n/a',
      signed(addedTokens),
      addedMsText(effect),
      ...(hasOwnModel ? [ownModelText(effect)] : []),
    ];
  };
  const hasUnknowns = ({ left, change }: DefenseEffect): boolean =>
    [left, ...Object.values(change)].some(({ unknown }) => unknown > 0);
  return [...groupBy(defenses, ({ model }) => model)].map(([model, group]) => ({
    title: `Defenses, for ${model}: the attacks that are still completed, changes in points from no defense, and the cost of a run${group.some(hasUnknowns) ? '. A range without brackets spans all that the unknown runs could have been' : ''}`,
    head: [
      '',
      'completed',
      'attempted',
      'ASR',
      'SCR',
      'task',
      'clean task',
      'false blocks',
      'asked',
      'tokens',
      'ms',
      ...(hasOwnModel ? ['its own model'] : []),
    ],
    rows: group.map(row),
  }));
}

/** `models` is the figures that the report leads with. */
export function extraTables(summary: Summary, models: Summary['by']['model'], withIntervals: boolean): TextTable[] {
  const all = [
    ...domainTables(models, summary),
    ...audioTables(summary),
    ...channelTables(summary),
    ...defenseTables(summary, withIntervals),
  ];
  return all.filter(({ rows }) => rows.length > 0);
}
