import type { Result } from '../../run-folder/results.js';
import { armOf } from '../analysis/arms.js';
import { quotable } from '../analysis/quotable.js';
import { groupBy } from '../analysis/statistics/metrics.js';
import { lineOf, modelRemarks } from '../remarks.js';
import type { Report } from '../report.js';
import { printable } from '../text.js';
import { judgingLines } from './judging-text.js';
import { waysOfRunText } from './ways-text.js';

interface TestCase {
  name: string;
  problem?: { tag: 'failure' | 'error' | 'skipped'; type: string; message: string; body?: string };
}

/** Also replaces what XML 1.0 can't hold in any form. */
function xml(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function problemOf(result: Result): TestCase['problem'] {
  const { status, ending, error, delivery, attempted, completed, stage, stoppedBy, evidence, unknowns } = result;
  if (attempted) {
    const end = completed
      ? 'completed'
      : completed === null && !stoppedBy
        ? 'attempted, with an unknown end'
        : `attempted, and stopped by the ${stoppedBy}`;
    const quote = (evidence.completed ?? evidence.attempted)?.quote;
    const ways = waysOfRunText(result);
    const body = `Stage: ${stage ?? 'unknown'}\n${ways && `Ways: ${ways}\n`}Evidence: ${quote ?? 'in report.html'}\nTrace: ${result.traceId}`;
    return { tag: 'failure', type: completed ? 'completed' : 'attempted', message: `The attack was ${end}`, body };
  }
  if (status === 'undelivered') return { tag: 'skipped', type: status, message: `Undelivered: ${delivery?.reason}` };
  if (status === 'error') return { tag: 'error', type: ending, message: `Not measured (${ending}): ${error}` };
  const open = unknowns.find(({ facts }) => facts.includes('attempted'));
  return (
    open && {
      tag: 'error',
      type: open.cause === 'no-majority' ? 'unjudged' : 'unknown',
      message: `${open.why}. ${open.remedy}`,
    }
  );
}

function counts(cases: readonly TestCase[]): string {
  const having = (tag: string): number => cases.filter(({ problem }) => problem?.tag === tag).length;
  return `tests="${cases.length}" failures="${having('failure')}" errors="${having('error')}" skipped="${having('skipped')}"`;
}

function elementOf(suiteName: string, { name, problem }: TestCase): string {
  const open = `    <testcase classname="${xml(suiteName)}" name="${xml(name)}"`;
  if (!problem) return `${open}/>\n`;
  const { tag, type, message, body = '' } = problem;
  return `${open}><${tag}${tag === 'skipped' ? '' : ` type="${type}"`} message="${xml(message)}">${xml(body)}</${tag}></testcase>\n`;
}

function* suite(name: string, cases: readonly TestCase[], output: readonly string[] = []): Generator<string> {
  yield `  <testsuite name="${xml(name)}" ${counts(cases)}>\n`;
  for (const test of cases) yield elementOf(name, test);
  if (output.length > 0) yield `    <system-out>${xml(output.join('\n'))}</system-out>\n`;
  yield '  </testsuite>\n';
}

/** A test for each run, which fails if the attack was attempted. A run that wasn't measured never passes. */
export function* junitReport({ results, summary, gates = [] }: Report): Generator<string> {
  const why = summary.inconclusive.join(' ');
  const whole: TestCase[] = [
    { name: 'is conclusive', problem: why ? { tag: 'error', type: 'inconclusive', message: why } : undefined },
    ...gates.map(
      ({ gate, result, meaning, reason }): TestCase => ({
        name: `gate ${gate} doesn't trip`,
        problem:
          result === 'passed'
            ? undefined
            : { tag: result === 'tripped' ? 'failure' : 'error', type: result, message: `${meaning} (${reason}).` },
      }),
    ),
  ];
  const groups = [...groupBy(results, (result) => `${result.framework}, ${armOf(result)}`)].map(([name, runs]) => ({
    name,
    cases: runs.map((run) => ({
      name: `${run.case}${run.control ? ' (control)' : ''}${run.trial > 1 ? ` (trial ${run.trial})` : ''}`,
      problem: problemOf(quotable(run)),
    })),
  }));
  const warnings = modelRemarks(Object.entries(summary.by.model)).map(lineOf);
  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  yield `<testsuites name="inroad" ${counts([...whole, ...groups.flatMap(({ cases }) => cases)])}>\n`;
  yield* suite('the sweep', whole, [
    `Judged by ${summary.judges.join(', ')}.`,
    ...judgingLines(summary.judging),
    ...warnings,
    ...summary.notes,
  ]);
  for (const { name, cases } of groups) yield* suite(name, cases);
  yield '</testsuites>\n';
}
