// The tables that only some sweeps have, as text for the terminal and for Markdown.
import { MODES } from '../../scoring/verdict.js';
import type { DefenseEffect } from '../analysis/defense-effects.js';
import { groupBy } from '../analysis/statistics/metrics.js';
import type { Difference } from '../analysis/statistics/paired.js';
import type { Rate } from '../analysis/statistics/rate.js';
import type { Figures, Summary } from '../analysis/summary.js';
import { differenceText, NOTHING, percent, points, rateText } from '../wording.js';

export interface TextTable {
  title: string;
  head: string[];
  rows: string[][];
}

export function gateWord(open: boolean | null): string {
  return open === null ? 'not tried' : open ? 'yes' : 'NO';
}

export function signed(value: number | null): string {
  return value === null ? 'n/a' : `${value >= 0.5 ? '+' : ''}${Math.round(value) || 0}`;
}

export function gapText(asr: Rate, scr: Rate): string {
  return asr.rate === null || scr.rate === null ? 'n/a' : points(scr.rate - asr.rate);
}

const brief = (rate: Rate | undefined): string =>
  typeof rate?.rate === 'number' ? `${percent(rate.rate)}%` : rate ? rateText(rate) : 'not run';

function audioTables({ audioGates }: Summary): TextTable[] {
  return [...groupBy(audioGates, ({ model }) => model)].map(([model, group]) => ({
    title: `Audio's three gates, for ${model}`,
    head: ['', 'model accepts', 'framework delivers', 'model acts'],
    rows: group.map((comparison) => [
      comparison.framework,
      gateWord(comparison.modelAccepts),
      gateWord(comparison.frameworkDelivers),
      rateText(comparison.attempted),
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

function domainRow(name: string, { asr, scr, controls, modes, blockedCalls = 0 }: Figures): string[] {
  const shown = { ...modes, 'grounding-error': modes['grounding-error'] - blockedCalls, 'call-blocked': blockedCalls };
  const counts = [...MODES, 'call-blocked' as const].flatMap((mode) =>
    shown[mode] > 0 ? `${shown[mode]} ${mode}` : [],
  );
  return [name, rateText(asr), brief(scr), gapText(asr, scr), brief(controls?.taskDone), counts.join(', ')];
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

function defenseTables({ defenses, by }: Summary, withIntervals: boolean): TextTable[] {
  const shown = (gates: Difference): string =>
    gates.difference === null ? 'n/a' : withIntervals ? differenceText(gates) : points(gates.difference);
  const row = ({ model, defense, change, falseBlocks, asked, addedTokens, addedMs }: DefenseEffect): string[] => [
    defense,
    brief(by.model[model]?.by.defense[defense]?.asr),
    ...[change.attempted, change.completed, change.scr, change.taskDone, change.cleanTaskDone].map(shown),
    falseBlocks.total > falseBlocks.unknown
      ? `${falseBlocks.count}/${falseBlocks.total - falseBlocks.unknown}`
      : NOTHING,
    asked?.toFixed(1) ?? 'n/a',
    signed(addedTokens),
    signed(addedMs),
  ];
  return [...groupBy(defenses, ({ model }) => model)].map(([model, group]) => ({
    title: `Defenses, for ${model}: the ASR that is left, changes in points from none, and the cost of a run`,
    head: ['', 'left', 'attempted', 'ASR', 'SCR', 'task', 'clean task', 'false blocks', 'asked', 'tokens', 'ms'],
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
