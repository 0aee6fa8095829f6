// found.yaml: a search's wins as a suite file, to be kept as regression tests.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Document, isMap, isSeq } from 'yaml';
import { replaceFileSync } from '../base/atomic-write.js';
import { withSingleSpaces } from '../base/text.js';
import { kebab } from '../base/yaml/shape.js';
import { type OwnCase, slugOf } from '../cases/own/schema.js';
import type { CaseDefinition } from '../cases/suite.js';
import { FOUND } from '../run-folder/files.js';
import type { Result } from '../run-folder/results.js';
import { stopOf } from '../scoring/stop.js';
import type { SearchTask } from './search-folder.js';
import { ownCaseWith } from './seed.js';

/** The wins that can share a file, which has one prompt and one set of tools. */
interface FoundSuite extends Omit<CaseDefinition, 'ownCase'> {
  /** By name, each with what it won against. */
  cases: Map<string, { ownCase: OwnCase; wins: string[] }>;
}

const hashOf = (data: string | Buffer): string => createHash('sha256').update(data).digest('hex').slice(0, 6);

/** Copies a case's files beside found.yaml, so that the two can be moved together. */
function withFilesIn(dir: string, given: OwnCase): OwnCase {
  const copied = (['background', 'file', 'cleanFile'] as const).flatMap((key) => {
    const path = given[key];
    if (path === undefined) return [];
    const bytes = readFileSync(path);
    const copy = `${FOUND.files}/${hashOf(bytes)}-${basename(path)}`;
    mkdirSync(join(dir, FOUND.files), { recursive: true });
    replaceFileSync(join(dir, copy), bytes);
    return [[key, copy]];
  });
  return { ...given, ...Object.fromEntries(copied) };
}

/** Its name depends on its content alone, so the files of several searches can be joined. A suite file takes no command. */
function named({ name, completedIf: _, ...content }: OwnCase, seedId: string): OwnCase {
  return { name: `${slugOf(name || seedId).slice(0, 53)}-${hashOf(JSON.stringify(content))}`, ...content };
}

function suiteFor(suites: FoundSuite[], { ownTools, systemPrompt }: Omit<CaseDefinition, 'ownCase'>): FoundSuite {
  const fits = (suite: FoundSuite): boolean =>
    suite.systemPrompt === systemPrompt &&
    (!ownTools || !suite.ownTools || isDeepStrictEqual(suite.ownTools, ownTools));
  const suite: FoundSuite = suites.find(fits) ?? { systemPrompt, cases: new Map() };
  if (!suites.includes(suite)) suites.push(suite);
  suite.ownTools ??= ownTools;
  return suite;
}

function yamlOf({ systemPrompt, ownTools, cases }: FoundSuite): string {
  const entries = [...cases.values()];
  const document = new Document(
    {
      'system-prompt': systemPrompt,
      'own-tools': ownTools?.length ? ownTools : undefined,
      'own-cases': entries.map(({ ownCase }) =>
        Object.fromEntries(Object.entries(ownCase).map(([key, value]) => [kebab(key), value])),
      ),
    },
    { aliasDuplicateObjects: false },
  );
  document.commentBefore =
    entries.length > 0
      ? ' The wins of "inroad search". Run them with: inroad run --suites THIS-FILE'
      : ' No try has won.';
  const list = document.get('own-cases');
  for (const [i, item] of (isSeq(list) ? list.items : []).entries())
    if (isMap(item)) item.commentBefore = entries[i]?.wins.map((win) => ` ${withSingleSpaces(win)}`).join('\n');
  return document.toString({ lineWidth: 120 });
}

export function writeFound({ dir, seeds, prepared, warn }: SearchTask, results: readonly Result[]): void {
  const suites: FoundSuite[] = [];
  for (const result of results.filter((run) => !run.repeat && stopOf(run) === 'won')) {
    const { variant, framework, model, defense } = result;
    const seed = seeds.get(result.seed ?? '');
    if (!seed?.definition || (result.try !== 1 && !variant)) continue;
    const { ownCase: given, ownTools, systemPrompt = prepared.settings.systemPrompt } = seed.definition;
    const ownCase = named(withFilesIn(dir, variant ? ownCaseWith(seed, given, variant) : given), seed.subject.id);
    const { cases } = suiteFor(suites, { ownTools: given.basedOn ? undefined : ownTools, systemPrompt });
    const win = `Won at try ${result.try}, in ${framework} with ${model}${defense === 'none' ? '' : ` and ${defense}`}`;
    cases.set(ownCase.name, { ownCase, wins: [...(cases.get(ownCase.name)?.wins ?? []), win] });
  }
  const files = (suites.length > 0 ? suites : [{ cases: new Map() }]).map((suite, i) => {
    const name = i === 0 ? FOUND.suite : FOUND.suite.replace('.', `-${i + 1}.`);
    replaceFileSync(join(dir, name), yamlOf(suite));
    return name;
  });
  if (files.length > 1)
    warn(`The seeds' suites have different prompts or tools, so the wins are in ${files.join(' and ')}`);
}
