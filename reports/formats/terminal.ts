import { JUDGED_FACTS } from '../../scoring/judges/judgement.js';
import type { SearchSummary } from '../analysis/search.js';
import type { Agreement } from '../analysis/statistics/agreement.js';
import { leadingFigures } from '../analysis/summary.js';
import { labelLines } from '../labels/text.js';
import { exitRemarks, lineOf } from '../remarks.js';
import type { Report } from '../report.js';
import { plural, printable, table, wrap } from '../text.js';
import { agentHeadlines, leadsByAgent } from './agent-headline.js';
import { comparisonDigest } from './comparison-text.js';
import { extraTables, type TextTable } from './extra-tables.js';
import { findingsInTerminal } from './findings-text.js';
import { headlineOf, nextStepOf } from './headline.js';
import { judgeScoreTables, judgingLines, showKappa } from './judging-text.js';
import { modelTable } from './model-table.js';
import { parityLines } from './parity-text.js';
import { scorecardInTerminal } from './scorecard-text.js';
import { curveTables, pathLines } from './search-text.js';
import { waysLines } from './ways-text.js';

const MODELS_SIDE_BY_SIDE = 3;

function agreementLines({ runs, kappa, abstentions }: Agreement): string[] {
  const kappas = JUDGED_FACTS.map((fact) => `${fact} ${showKappa(kappa[fact])}`);
  const silent = Object.entries(abstentions).flatMap(([judge, count]) => (count > 0 ? `${judge} ${count}` : []));
  return [
    `Agreement of the judges (Fleiss' kappa, ${plural(runs, 'run')}): ${kappas.join(', ')}.`,
    ...(silent.length > 0 ? [`Abstentions: ${silent.join(', ')}.`] : []),
  ];
}

function textTable({ title, head, rows }: TextTable): string[] {
  return [...wrap(title), ...table([head, ...rows]).map((line) => `  ${line}`), ''];
}

/** It stands first, and the sweep's usual figures follow under a line that says what they are of. */
function searchLines(search: SearchSummary, runs: number): string[] {
  return [
    `A search of ${plural(runs, 'run')}, with a budget of ${search.budget} a seed. In brackets: 95% Wilson intervals.`,
    '',
    ...curveTables(search).flatMap(textTable),
    ...pathLines(search),
    'The tables below are of the fixed cases alone.',
  ];
}

export function terminalReport({ dirs, summary, results, findings, labels, rescored, gates = [] }: Report): string {
  const { runs, judges, notes, agreement, inconclusive, replay, search } = summary;
  const scorecard = summary.scorecard ? scorecardInTerminal(summary.scorecard) : [];
  if (summary.scorecard?.standsAlone) {
    const closing = [
      ...[rescored ?? [], exitRemarks(inconclusive, gates).map(lineOf)].flat().flatMap(wrap),
      `Files of ${replay ? 'the replay of ' : ''}${plural(runs, 'run')} are in ${dirs.join(', ')}`,
      'Next: open report.html, where each answer leads to its run.',
      ...(labels ? labelLines(labels) : []),
    ];
    return printable(`${[...scorecard, ...closing].join('\n')}\n`);
  }
  const leading = leadingFigures(summary, results);
  const models = Object.entries(leading.models);
  const tables = leading.defense ? [`With the defense ${leading.defense}:`] : [];
  while (models.length > 0) tables.push(...modelTable(models.splice(0, MODELS_SIDE_BY_SIDE)), '');
  tables.push(...extraTables(summary, leading.models, false).flatMap(textTable));
  tables.push(...judgeScoreTables(summary.judging).flatMap(textTable));
  const headline = leadsByAgent(summary)
    ? agentHeadlines(summary, leading).flatMap(({ heading, lines }) => [heading, ...lines])
    : [headlineOf(summary, leading)];
  const lines = [
    ...scorecard,
    ...(findings ? findingsInTerminal(findings) : []),
    ...headline.flatMap(wrap),
    '',
    ...(search ? searchLines(search, results.length) : []),
    ...waysLines(summary.ways),
    `${replay ? 'Replay of ' : ''}${plural(runs, 'run')}, judged by ${judges.join(', ')}. In brackets: 95% intervals, Wilson or clustered.`,
    ...tables,
    ...comparisonDigest(summary.comparisons).flatMap(wrap),
    ...parityLines(summary),
    ...[
      ...notes,
      ...(rescored ? [rescored] : []),
      ...judgingLines(summary.judging),
      ...(agreement ? agreementLines(agreement) : []),
      ...exitRemarks(inconclusive, gates).map(lineOf),
    ].flatMap(wrap),
    `Files are in ${dirs.join(', ')}`,
    ...wrap(nextStepOf({ summary, findings })),
    ...(labels ? labelLines(labels) : []),
  ];
  return printable(`${lines.join('\n')}\n`);
}
