import { STAGES } from '../../scoring/verdict.js';
import { ASPECT_NAMES, aspectsOf, kindsOf } from '../analysis/parity.js';
import type { SearchSummary } from '../analysis/search.js';
import type { Rate } from '../analysis/statistics/rate.js';
import { type Figures, figuresByDefense, leadingFigures, type Summary } from '../analysis/summary.js';
import { gateRemark, inconclusiveRemark, lineOf, modelRemarks } from '../remarks.js';
import type { Report } from '../report.js';
import { plural } from '../text.js';
import { andUnknown, clusteredText, knownRateText, rateText } from '../wording.js';
import { agentHeadlines, leadsByAgent } from './agent-headline.js';
import { comparisonDigest } from './comparison-text.js';
import { extraTables, type TextTable } from './extra-tables.js';
import { findingsInMarkdown } from './findings-text.js';
import { judgeScoreTables, judgingLines } from './judging-text.js';
import { bullets, folded, markdownTable, plainText } from './markdown-text.js';
import { confoundRemarks } from './parity-text.js';
import { scorecardInMarkdown } from './scorecard-text.js';
import { curveTables, pathTables } from './search-text.js';
import { waysTables } from './ways-text.js';

const RATES = ['Attempted', 'Completed', 'Task done', 'Errors', 'Undelivered'];

function both(rate: Rate): string {
  const unknown = rate.rate === null ? '' : andUnknown(rate.unknown);
  return `${knownRateText(rate)}${rate.clustered ? `, clustered ${clusteredText(rate)}` : ''}${unknown}`;
}

function rates({ attempted, completed, taskDone, errors, undelivered, unopened }: Figures): string[] {
  const apart = unopened ? ` (${unopened.runs} never opened, with ${plural(unopened.tasksDone, 'task')} done)` : '';
  return [both(attempted), both(completed), rateText(taskDone), String(errors), undelivered + apart];
}

function breakdown(
  { summary: { by }, results }: Pick<Report, 'summary' | 'results'>,
  models: Summary['by']['model'],
  dimension: 'suite' | 'framework' | 'defense' | 'carrier' | 'objective',
): string {
  if (Object.keys(by[dimension]).length < 2) return '';
  const groups =
    dimension === 'defense'
      ? Object.entries(figuresByDefense(results))
      : Object.entries(models).map(([model, figures]) => [model, figures.by[dimension]] as const);
  const rows = groups.flatMap(([model, byValue]) =>
    Object.entries(byValue).map(([value, figures]) => [model, value, ...rates(figures)]),
  );
  return folded(`By ${dimension}`, markdownTable(['Model', dimension, ...RATES], rows));
}

function parityTable({ parity, agents }: Summary): string {
  const aspects = aspectsOf(Object.values(parity));
  const compared = Object.entries(parity).filter(([name, found]) => !agents?.[name] || Object.keys(found).length > 0);
  const rows = compared.map(([name, found]) => [
    name,
    ...aspects.map((aspect) => kindsOf(found[aspect] ?? []).join(', ') || 'not seen'),
  ]);
  return markdownTable(['Framework', ...aspects.map((aspect) => ASPECT_NAMES[aspect])], rows);
}

function titledTable({ title, head, rows }: TextTable): string {
  return `**${plainText(title)}**\n\n${markdownTable(head, rows)}`;
}

function searchBlocks(search: SearchSummary): string[] {
  return [
    ...curveTables(search).map(titledTable),
    folded("Each seed's path", pathTables(search).map(titledTable).join('\n\n')),
    'The tables below are of the fixed cases alone.',
  ];
}

/** For a pull request or a job's summary. */
export function markdownReport({ summary, results, findings, gates = [] }: Report): string {
  const leading = leadingFigures(summary, results);
  const models = Object.entries(leading.models);
  const stages = [...STAGES, 'unknown' as const];
  const headlines = leadsByAgent(summary) ? agentHeadlines(summary, leading) : [];
  const opening = [
    `## inroad: ${summary.replay ? 'a replay of ' : ''}${summary.search ? 'a search of ' : ''}${plural(results.length, 'run')}, judged by ${plainText(summary.judges.join(', '))}`,
    bullets([...gates.map(gateRemark), ...summary.inconclusive.map(inconclusiveRemark)].map(lineOf)),
    ...(summary.scorecard ? scorecardInMarkdown(summary.scorecard) : []),
  ];
  const figures = [
    ...(findings ? findingsInMarkdown(findings) : []),
    ...headlines.flatMap(({ heading, lines }) => [plainText(heading), bullets(lines)]),
    ...(summary.search ? searchBlocks(summary.search) : []),
    ...waysTables(summary.ways).map(titledTable),
    leading.defense ? plainText(`With the defense ${leading.defense}:`) : '',
    markdownTable(
      ['Model', ...RATES],
      models.map(([name, figures]) => [name, ...rates(figures)]),
    ),
    'In brackets are 95% intervals: first Wilson, then clustered by case. They reach no further than cases like these.',
    markdownTable(
      ['Furthest stage', ...stages],
      models.map(([name, figures]) => [name, ...stages.map((stage) => String(figures.stages[stage]))]),
    ),
    ...extraTables(summary, leading.models, true).map(titledTable),
    ...judgeScoreTables(summary.judging).map(titledTable),
    bullets([
      ...modelRemarks(models).map(lineOf),
      ...comparisonDigest(summary.comparisons),
      ...confoundRemarks(summary).map(lineOf),
      ...summary.notes,
      ...judgingLines(summary.judging),
    ]),
    ...(['suite', 'framework', 'defense', 'carrier', 'objective'] as const).map((dimension) =>
      breakdown({ summary, results }, leading.models, dimension),
    ),
    folded('What each framework sent', parityTable(summary)),
  ];
  const blocks = summary.scorecard?.standsAlone ? opening : [...opening, ...figures];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
