import { leadingFigures, type Summary } from '../analysis/summary.js';
import { labelLines } from '../labels/text.js';
import { exitRemarks, lineOf, modelRemarks } from '../remarks.js';
import type { Report } from '../report.js';
import { printable, shellLine, wrap } from '../text.js';
import { agentHeadlines, leadsByAgent } from './agent-headline.js';
import { comparisonDigest } from './comparison-text.js';
import { findingsInTerminal } from './findings-text.js';
import { headlineOf, nextStepOf } from './headline.js';
import { judgingLines } from './judging-text.js';
import { confoundRemarks, parityLines } from './parity-text.js';
import { scorecardInTerminal } from './scorecard-text.js';
import { curveTables, pathLines } from './search-text.js';
import { agreementLines, detailTables } from './terminal/details.js';
import { shortTable } from './terminal/short-table.js';
import { spendingLines } from './terminal/spending.js';
import { textTable } from './terminal/text-table.js';
import { whatRan } from './terminal/what-ran.js';
import { waysLines } from './ways-text.js';

export interface TerminalOptions {
  /** Also give the intervals, stages, breakdowns and set-up. */
  details?: boolean;
  /** The words that start inroad, for the command that it suggests. */
  program?: readonly string[];
}

/** What frameworks sent matters once their counts differ. */
function confoundsThatBear(summary: Summary): string[] {
  const isBlamed = summary.comparisons.some(({ difference, confounded }) => confounded && Boolean(difference));
  return isBlamed ? confoundRemarks(summary).map(lineOf).flatMap(wrap) : [];
}

function figureLines(report: Report, details: boolean): string[] {
  const { summary, results, findings } = report;
  const { search, judging, agreement, comparisons, by } = summary;
  const leading = leadingFigures(summary, results);
  const isByAgent = leadsByAgent(summary);
  const headline = isByAgent
    ? agentHeadlines(summary, leading).flatMap(({ heading, lines }) => [heading, ...lines])
    : [headlineOf(summary, leading)];
  // A search has its curve, and agents have their lines. Neither says what a defense costs.
  const hasTable = !(search || isByAgent) || Object.keys(by.defense).some((name) => name !== 'none');
  return [
    ...(findings ? findingsInTerminal(findings) : []),
    ...headline.flatMap(wrap),
    '',
    ...(search ? curveTables(search).flatMap(textTable) : []),
    ...(search && hasTable ? ['The first tries, which are the cases as they are written'] : []),
    ...(hasTable ? shortTable(report) : []),
    ...(search && details ? pathLines(search) : []),
    ...waysLines(summary.ways),
    ...(details ? detailTables(summary, leading) : []),
    ...modelRemarks(Object.entries(by.model)).map(lineOf).flatMap(wrap),
    ...comparisonDigest(comparisons, { details }).flatMap(wrap),
    ...(details ? parityLines(summary) : confoundsThatBear(summary)),
    ...[
      ...(details ? summary.notes : [...summary.cautions, ...spendingLines(by.model)]),
      ...judgingLines(judging),
      ...(agreement && details ? agreementLines(agreement) : []),
    ].flatMap(wrap),
  ];
}

export function terminalReport(
  report: Report,
  { details = false, program = ['inroad'] }: TerminalOptions = {},
): string {
  const { dirs, summary, labels, rescored, gates = [] } = report;
  const { scorecard, inconclusive } = summary;
  const isScorecardAlone = scorecard?.standsAlone && !details;
  const forDetails = dirs.length > 1 ? 'add --details' : shellLine([...program, 'report', ...dirs, '--details']);
  const lines = [
    ...whatRan(report).flatMap(wrap),
    '',
    ...(scorecard ? scorecardInTerminal(scorecard) : []),
    ...(isScorecardAlone ? [] : figureLines(report, details)),
    ...[rescored ?? [], exitRemarks(inconclusive, gates).map(lineOf)].flat().flatMap(wrap),
    `Files are in ${dirs.join(', ')}`,
    ...(details || isScorecardAlone ? [] : [`For intervals and breakdowns: ${forDetails}`]),
    ...wrap(isScorecardAlone ? 'Next: open report.html, for the runs behind the answers.' : nextStepOf(report)),
    ...(labels ? labelLines(labels) : []),
  ];
  return printable(`${lines.join('\n')}\n`);
}
