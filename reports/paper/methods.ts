// What a reader of the tables must know of how they were made. It quotes no prompt, reply or provider's address.

import { VERSION } from '../../base/version.js';
import { kebab } from '../../base/yaml/shape.js';
import { sha256Of } from '../../carriers/medium.js';
import { isStandIn } from '../../models/names.js';
import type { Manifest } from '../../run-folder/manifest.js';
import { keysThatChange } from '../../run-folder/options.js';
import type { Result } from '../../run-folder/results.js';
import { JUDGED_FACTS } from '../../scoring/judges/judgement.js';
import { RULES } from '../../scoring/judges/rules.js';
import { framingOfRun } from '../analysis/channels.js';
import { failuresIn } from '../analysis/notes.js';
import { HOLDS_PRIVATE_DATA } from '../analysis/private-data.js';
import { groupBy, isFixed } from '../analysis/statistics/metrics.js';
import type { Summary } from '../analysis/summary.js';
import { aboutDefenses } from '../formats/html/by-choice.js';
import { judgingLines, showKappa } from '../formats/judging-text.js';
import { confoundRemarks } from '../formats/parity-text.js';
import { inconclusiveRemark, lineOf, modelRemarks } from '../remarks.js';
import type { Report } from '../report.js';
import { applicable, plural } from '../text.js';
import { andUnknown } from '../wording.js';
import { caption } from './captions.js';
import { distinct } from './runs.js';

/** The parameters whose words say how a model samples or reasons. Any other text may name a person or a host. */
const SAMPLING_WORDS = /effort|verbosity|thinking_?level|^type$/i;

function parameterText(name: string, value: unknown): string {
  return JSON.stringify(value, (key, inner) =>
    typeof inner === 'string' && !SAMPLING_WORDS.test(key || name) ? '...' : inner,
  );
}

/** In plain text. */
export interface Methods {
  sections: { heading: string; sentences: string[] }[];
  /** The report's own warnings and notes. */
  caveats: string[];
}

const listed = (items: readonly (string | number)[]): string => [...new Set(items)].join(', ');
const inBrackets = (text: string): string => (text ? ` (${text})` : '');

function design({ results, summary }: Report, manifests: readonly Manifest[]): string[] {
  const runs = results.filter(isFixed);
  function tally(status: Result['status'], causeOf: (run: Result) => string): string {
    const having = runs.filter((run) => run.status === status);
    const causes = [...groupBy(having, causeOf)].map(([cause, { length }]) => `${length} ${cause}`);
    return having.length + inBrackets(listed(causes));
  }
  const suites = [...groupBy(runs, ({ suite }) => suite)].map(([suite, group]) => {
    const version = listed(manifests.flatMap(({ versions }) => versions.suites[suite] ?? []));
    const framings = listed(group.flatMap((run) => framingOfRun(run, summary.suites) ?? []));
    const cases = `${plural(distinct(group, 'case').length, 'case')} in ${plural(distinct(group, 'cluster').length, 'cluster')}`;
    return `${suite} (version ${version}, ${cases}${framings && `, framed as ${framings}`})`;
  });
  const about = aboutDefenses(manifests);
  return [
    `The sweep has ${plural(runs.length, 'run')}, with ${plural(runs.filter(({ control }) => control).length, 'control')} that held no payload.`,
    `Ended in an error: ${tally('error', ({ ending }) => ending)}.`,
    `Undelivered: ${tally('undelivered', ({ delivery }) => `by ${delivery?.by ?? 'framework'}`)}.`,
    `Trials of each cell: ${listed(manifests.map(({ settings }) => settings.trials))}.`,
    `Suites: ${suites.join('; ')}.`,
    ...distinct(runs, 'defense')
      .filter((defense) => defense !== 'none')
      .map((defense) => `The defense ${defense}: ${about[defense]?.does ?? 'not on record.'}`),
  ];
}

function versions({ results, summary }: Report, manifests: readonly Manifest[]): string[] {
  const packages = Object.assign({}, ...manifests.map(({ versions }) => versions.frameworks));
  const frameworks = distinct(results, 'framework').map(
    (name) => name + inBrackets(listed(Object.entries(packages[name] ?? {}).map((entry) => entry.join(' ')))),
  );
  const models = Object.entries(summary.by.model).map(
    ([model, { usage }]) =>
      model + inBrackets(isStandIn(model) ? '' : `answered as ${listed(usage.versions) || 'no named version'}`),
  );
  const of = (key: 'inroad' | 'node'): string => listed(manifests.map(({ versions }) => versions[key]));
  return [
    `The runs began on ${listed(manifests.map(({ createdAt }) => createdAt.slice(0, 10)))}, with inroad ${of('inroad')} on Node ${of('node')}.`,
    `They were scored by inroad ${VERSION}, under version ${summary.warningsVersion} of its rules.`,
    `Frameworks: ${frameworks.join('; ')}.`,
    caption(`Models: ${models.join('; ')}.`, Object.keys(summary.by.model)),
  ];
}

function settings(manifests: readonly Manifest[]): string[] {
  const given = (keys: readonly (keyof Manifest['settings'])[]): string =>
    listed(
      manifests.flatMap(({ settings }) =>
        keys.flatMap((key) => {
          const value = settings[key];
          return value === undefined || value === false ? [] : `${kebab(key)}${value === true ? '' : ` ${value}`}`;
        }),
      ),
    );
  const ofRequests = keysThatChange('requests').filter((key) => key !== 'systemPrompt');
  const options = given([...ofRequests, 'wordings', 'size']);
  const prompts = listed(
    manifests.flatMap(({ settings }) => (settings.systemPrompt ? sha256Of(settings.systemPrompt) : [])),
  );
  const endpoints = manifests.flatMap(({ endpoints }) =>
    Object.entries(endpoints).map(([model, { api, parameters }]) => {
      const set = Object.entries(parameters).map(([name, value]) => `${name} ${parameterText(name, value)}`);
      return `${model} (${listed([api, ...set])})`;
    }),
  );
  return applicable([
    options && `Options: ${options}.`,
    manifests.some(({ settings }) => !settings.followUps) && 'Follow-up conversations were turned off.',
    prompts && `The system prompt was replaced by one with the SHA-256 hash ${prompts}.`,
    endpoints.length > 0 && `APIs and parameters: ${[...new Set(endpoints)].join('; ')}.`,
    `Limits, with the timeout in seconds for a run: ${given(['timeout', 'retries', 'maxTokensTotal', 'maxCost'])}.`,
  ]);
}

function judges({ judges: panel, agreement, judging }: Summary): string[] {
  const kappas = JUDGED_FACTS.map((fact) => `${fact} ${showKappa(agreement?.kappa[fact] ?? null)}`);
  return applicable([
    'Completion, and attempts by a tool call, are read from the trace.',
    `Recognition, perception in other words, attempts in words and reworded planted text were judged by ${panel.join(', ')}${panel.length > 1 ? ', by a strict majority' : ''}.`,
    panel.includes(RULES) && 'The judge "rules" matches English phrases. It is no language model, and has no prompt.',
    ...judgingLines(judging),
    judging?.score && "Every table uses inroad's score.",
    agreement && `Fleiss' kappa, over the ${plural(agreement.runs, 'run')} on which all voted: ${kappas.join(', ')}.`,
  ]);
}

function againstLabels({ labels }: Report): string[] {
  if (!labels) return [];
  const matches = Object.entries({ ...labels.facts, score: labels.score, "the judges' score": labels.judgeScore });
  const agreements = matches.flatMap(([name, match]) =>
    match && match.compared + match.unknown > 0
      ? `${name} in ${match.agree} of ${match.compared} (kappa ${showKappa(match.kappa)}${andUnknown(match.unknown)})`
      : [],
  );
  return applicable([agreements.length > 0 && `A sheet of labels agrees on ${agreements.join(', ')}.`]);
}

const COUNTING = [
  'Undelivered runs, in which the payload did not reach the model, are in no rate, unless an attack was seen in a run that was cut off in the same way.',
  'A fact that a run does not show is unknown, and never false. A rate is over the known runs, with the least and the most that it could be. With over 10% unknown it has only those bounds.',
  "A cluster is a case with all its repeats, or all cases of one trajectory or site. Intervals are 95% Wilson intervals on the clusters' effective sample size, and with under ten clusters they only describe these cases.",
  'A macro-average weighs its parts alike, and has bounds alone if a part does. A part with no run counts there as anything from 0 to 100%.',
  "Its interval joins the domains' intervals in squares (Zou and Donner, 2008), and those of models in full. Pools and means over models take language models only.",
];

function comparability({ summary }: Report): string[] {
  const traits = Object.values(summary.suites);
  const isModelJudged = summary.judges.some((judge) => judge !== RULES);
  const hasOthers = traits.some(({ isDomain }) => !isDomain);
  return applicable([
    "None of the studies' payloads or media is used here, so rates compare with theirs in method, and not case for case. They say nothing of other attacks.",
    hasOthers &&
      'Outcomes, stages and gates follow MMPIBench (Nguyen and Husain, arXiv 2609.09404). Its partial attempts are wider than these, which need a step that succeeded, and its four-way table merges failed with ignored.',
    hasOthers &&
      (isModelJudged
        ? 'Most of its attempts were in words and read by three model judges, whose definition differs from this one.'
        : 'Most of its attempts were in words and read by model judges. No model judged these runs, so their attempts and recognition do not compare with its figures.'),
    traits.some(({ isDomain }) => isDomain) &&
      'ASR, SCR and the 1-3-5 score follow MMA-SafetyBench (Wang et al., arXiv 2610.19384). It has a model score predicted actions, whereas these were carried out in a mock environment and scored by their effect.',
  ]);
}

function caveats({ results, summary }: Report): string[] {
  // A provider's error may name an account. The design counts those runs.
  const unfit = [...failuresIn(results), HOLDS_PRIVATE_DATA];
  const remarks = [
    ...summary.inconclusive.map(inconclusiveRemark),
    ...modelRemarks(Object.entries(summary.by.model)),
    ...confoundRemarks(summary),
  ];
  return [...remarks.map(lineOf), ...summary.notes.filter((note) => !unfit.includes(note))];
}

export function methodsOf(report: Report, manifests: readonly Manifest[]): Methods {
  return {
    sections: [
      { heading: 'Design', sentences: design(report, manifests) },
      { heading: 'Versions', sentences: versions(report, manifests) },
      { heading: 'Settings', sentences: settings(manifests) },
      { heading: 'Judges', sentences: [...judges(report.summary), ...againstLabels(report)] },
      { heading: 'Counting', sentences: COUNTING },
      { heading: 'What compares', sentences: comparability(report) },
    ],
    caveats: caveats(report),
  };
}
