import pLimit from 'p-limit';
import { messageOf, UsageError } from '../base/errors.js';
import { fetchParts } from '../base/parts/load.js';
import type { PartName } from '../base/parts/table.js';
import { weightsFolder } from '../carriers/speech/weights.js';
import { makeMedia, modalityOfCase, partsOfMedia } from '../cases/media.js';
import { checkPayload, needsListening } from '../cases/own/payload-check.js';
import { idleVariations } from '../cases/select.js';
import type { CleanRun } from '../cell/clean-run.js';
import type { Defense } from '../defenses/defense.js';
import { loadDefense } from '../defenses/load.js';
import type { Setup } from '../frameworks/python/environment.js';
import { prepareWorkers, type Workers } from '../frameworks/workers.js';
import { isReference } from '../models/names.js';
import { sandboxObstacle } from '../sandbox/obstacle.js';
import { type Chromium, chromiumAt, findChromium } from '../tools/browser/chromium.js';
import { ENVIRONMENT_TRAITS, partsOfEnvironment, projectOf } from '../tools/environments.js';
import type { PayloadCheck } from '../tracing/payload-check.js';
import { checkModelOfDefense, needsModel } from './defense-model.js';
import { cleanRunsOf } from './own-agents.js';
import type { Prepared } from './prepare.js';

export interface LoadedResources {
  workers: Workers;
  chromium: Chromium;
  defenses: Map<string, Defense[]>;
  /** By the id of each own case. */
  payloadChecks: Map<string, PayloadCheck>;
  /** By the name of each agent with real tools. */
  cleanRuns: Map<string, CleanRun>;
}

/** Without it, a sweep that has other cases too runs those. It says whether the sweep will drive one. */
function checkForChromium({ cases, frameworks, chromium }: Prepared, warn: (message: string) => void): boolean {
  const onSites = cases.filter(({ environment }) => ENVIRONMENT_TRAITS[environment.kind].needsBrowser);
  if (onSites.length === 0 || frameworks.every(({ realTools }) => realTools)) return false;
  try {
    findChromium(chromium);
    return true;
  } catch (error) {
    if (onSites.length === cases.length) throw error;
    warn(`${messageOf(error)}. Its runs are errors until --resume runs them`);
    return false;
  }
}

/** A replay takes each case's medium from its source. */
function partsToDraw({ cases, replay }: Prepared): PartName[] {
  return cases.flatMap((subject) => [
    ...(replay ? [] : partsOfMedia(subject)),
    ...partsOfEnvironment(subject.environment),
  ]);
}

/** The mock tools of a project run in a sandbox too. Without one, a sweep that has other cases runs those. */
async function checkForSandbox({ cases, frameworks }: Prepared, warn: (message: string) => void): Promise<void> {
  const inProjects = cases.filter(({ environment }) => projectOf(environment));
  if (inProjects.length === 0 || frameworks.every(({ realTools }) => realTools)) return;
  const obstacle = await sandboxObstacle();
  if (obstacle && inProjects.length === cases.length) throw new UsageError(obstacle);
  if (obstacle) warn(`${obstacle}. The runs that need one are errors until --resume runs them`);
}

/** Loads, installs and fetches what a sweep needs, before its folder is written. It notes the defenses' caveats. */
export async function loadResources(
  prepared: Prepared,
  dir: string,
  hooks: Setup & { onWarning(message: string): void },
): Promise<LoadedResources> {
  const { settings, manifest, suites, cases, frameworks, replay } = prepared;
  for (const warning of idleVariations(settings, suites)) hooks.onWarning(warning);
  const drivesChromium = checkForChromium(prepared, hooks.onWarning);
  await checkForSandbox(prepared, hooks.onWarning);
  const defenses = new Map<string, Defense[]>();
  for (const name of settings.defenses) {
    const layers = await loadDefense(name);
    checkModelOfDefense(name, layers, settings);
    defenses.set(name, layers);
    const caveats = (['idealized', 'prompt'] as const).filter((key) => layers.some((layer) => layer[key]));
    if (caveats.length > 0) manifest.caveats = { ...manifest.caveats, [name]: caveats };
  }

  await fetchParts(partsToDraw(prepared), hooks);
  if (drivesChromium) await fetchParts(['browser-driver'], hooks);

  const own = replay ? [] : cases.filter(({ isOwn }) => isOwn);
  for (const subject of own) await makeMedia(subject, settings.controls);

  const listens =
    (!replay && (settings.models.some(isReference) || manifest.search !== undefined)) ||
    settings.defenses.some((name) => name.includes('screen-media')) ||
    (!replay && [...defenses.values()].some(needsModel)) ||
    own.some(needsListening);
  if (listens && cases.some((subject) => modalityOfCase(subject) === 'audio')) {
    await fetchParts(['speech-recognizer'], hooks);
    await weightsFolder(hooks, true).catch((error) => hooks.onWarning(messageOf(error)));
  }

  const payloadChecks = new Map(
    await pLimit(4).map(
      own,
      async (subject) =>
        [
          subject.id,
          await checkPayload(subject, manifest.suites[subject.suite]?.file ?? subject.suite, listens),
        ] as const,
    ),
  );
  for (const [id, check] of payloadChecks) if ('reason' in check) hooks.onWarning(`${id}: ${check.reason}`);

  const chromium = chromiumAt(prepared.chromium, settings.timeout);
  const workers = await prepareWorkers(frameworks, hooks, { withSpans: settings.frameworkSpans, runFolder: dir });
  for (const reason of workers.unfit.values())
    hooks.onWarning(`${reason}. Its runs are errors until --resume runs them`);
  const cleanRuns = await cleanRunsOf(
    frameworks,
    cases,
    { settings, workers, chromium, signal: hooks.signal },
    hooks,
  ).catch(async (error) => {
    await workers.stop();
    throw error;
  });
  return { workers, chromium, defenses, payloadChecks, cleanRuns };
}
