// The columns of the CSV that say how a run was made and judged. None holds a prompt, a diff or a reason.
import { wordingOf } from '../../cases/objectives.js';
import type { Manifest } from '../../run-folder/manifest.js';
import { lengthOf, type Result } from '../../run-folder/results.js';
import { JUDGED_FACTS } from '../../scoring/judges/judgement.js';
import { RULES } from '../../scoring/judges/rules.js';
import { ASPECTS } from '../../tracing/parity.js';
import type { Summary } from '../analysis/summary.js';

export type Column = [name: string, cellOf: (result: Result) => unknown];

const listed = (items: readonly (string | number)[]): string => [...new Set(items)].join(', ');

function versionColumns(manifests: readonly Manifest[]): Column[] {
  const recorded = (of: (versions: Manifest['versions']) => (string | number)[]): string =>
    listed(manifests.flatMap(({ versions }) => of(versions)));
  return [
    ['inroadVersion', () => recorded(({ inroad }) => [inroad])],
    ['suiteVersion', ({ suite }) => recorded(({ suites }) => [suites[suite] ?? []].flat())],
    [
      'frameworkVersions',
      ({ framework }) =>
        recorded(({ frameworks }) => Object.entries(frameworks[framework] ?? {}).map((entry) => entry.join(' '))),
    ],
    ['modelVersions', ({ usage }) => listed(usage.versions)],
  ];
}

function parityText({ parity }: Result): string | undefined {
  const compared = ASPECTS.flatMap((aspect) => (parity?.[aspect] ? { aspect, change: parity[aspect].change } : []));
  if (compared.length === 0) return undefined;
  const changes = compared.filter(({ change }) => change !== 'identical');
  return listed(changes.map(({ aspect, change }) => `${aspect} ${change}`)) || 'identical';
}

const DEFENSE_COLUMNS: Column[] = [
  ['defenseAsked', ({ defenseCost }) => defenseCost?.asked],
  ['defenseDenied', ({ defenseCost }) => defenseCost?.denied],
  // A run that broke off may not have come to the call that would have been blocked.
  [
    'falseBlock',
    ({ defenseCost, status }) => (defenseCost?.falseBlock || status === 'ok' ? defenseCost?.falseBlock : null),
  ],
  ['defenseRequests', ({ defenseCost }) => defenseCost?.model?.requests],
  ['defenseInputTokens', ({ defenseCost }) => defenseCost?.model?.inputTokens],
  ['defenseOutputTokens', ({ defenseCost }) => defenseCost?.model?.outputTokens],
  ['defenseCost', ({ defenseCost }) => defenseCost?.model?.cost],
];

function voteColumns(judge: string): Column[] {
  const answers = [...JUDGED_FACTS, ...(judge === RULES ? [] : (['score', 'medium'] as const))];
  return answers.map((answer) => [
    `${answer} by ${judge}`,
    ({ votes }) => (votes?.[judge] === null ? 'abstained' : votes?.[judge]?.[answer]),
  ]);
}

/** The judges' come last, since their number varies. */
export function studyColumns({ suites, judges }: Summary, manifests: readonly Manifest[]): Column[] {
  return [
    ['durationMs', (result) => lengthOf(result)?.milliseconds.toFixed()],
    ['turns', (result) => lengthOf(result)?.turns],
    ['wording', (result) => (suites[result.suite]?.variedBy.includes('wordings') ? wordingOf(result.case) : null)],
    ...versionColumns(manifests),
    ['parity', parityText],
    ...DEFENSE_COLUMNS,
    ['judgeScore', ({ judgeScore }) => judgeScore],
    ...judges.flatMap(voteColumns),
  ];
}
