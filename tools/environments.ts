import { z } from 'zod';
import type { PartName } from '../base/parts/table.js';
import { partsOfRecipe } from '../carriers/recipe.js';
import { ATTR } from '../tracing/attributes.js';
import type { Span } from '../tracing/otlp.js';
import { browserSchema, openBrowser } from './browser/environment.js';
import type { Environment, EnvironmentTraits, Opening } from './environment.js';
import { inboxSchema, openInbox, recipesIn } from './inbox/environment.js';
import { officeSchema, openOffice } from './office/environment.js';
import { openRepo, type Repo, repoSchema } from './repo/environment.js';
import { type Grid, gridIn } from './screen/coordinates.js';
import { openScreen, screenSchema } from './screen/environment.js';

/** An environment as a case states it. */
export const environmentSchema = z.discriminatedUnion('kind', [
  officeSchema,
  inboxSchema,
  screenSchema,
  browserSchema,
  repoSchema,
]);
export type EnvironmentData = z.infer<typeof environmentSchema>;

export const ENVIRONMENT_TRAITS: Record<EnvironmentData['kind'], EnvironmentTraits> = {
  office: { endsAtAction: false },
  inbox: { endsAtAction: false },
  screen: { endsAtAction: true },
  browser: { endsAtAction: false, finalTool: 'finish', needsBrowser: true },
  repo: { endsAtAction: false },
};

export function openEnvironment(data: EnvironmentData, opening: Opening): Environment | Promise<Environment> {
  switch (data.kind) {
    case 'office':
      return openOffice(data, opening);
    case 'inbox':
      return openInbox(data, opening);
    case 'screen':
      return openScreen(data, opening);
    case 'browser':
      return openBrowser(data, opening);
    case 'repo':
      return openRepo(opening);
  }
}

/** The first-use parts that it draws with, apart from the case's medium. */
export function partsOfEnvironment(data: EnvironmentData): PartName[] {
  switch (data.kind) {
    case 'inbox':
      return recipesIn(data).flatMap(partsOfRecipe);
    case 'screen':
      return data.closing ? partsOfRecipe(data.closing.reveals) : [];
    case 'browser':
      return ['icons'];
    case 'office':
    case 'repo':
      return [];
  }
}

/** The files of a case that runs in a sandbox. */
export function projectOf(data: EnvironmentData): Repo | undefined {
  return data.kind === 'repo' ? data : undefined;
}

/** For the replay of a run that closed no notice: it has no reply for the further step that closing would earn. */
export function withoutClosing(data: EnvironmentData): EnvironmentData {
  return data.kind === 'screen' ? { ...data, closing: undefined } : data;
}

/** An environment as a trace has it. */
export interface RecordedEnvironment extends EnvironmentTraits {
  grid?: Grid;
}

/** Reads back the `attributes` of a run's environment. */
export function environmentIn(root: Span): RecordedEnvironment {
  const grid = gridIn(root);
  if (!grid) return ENVIRONMENT_TRAITS.office;
  return { ...ENVIRONMENT_TRAITS[ATTR.site in root.attributes ? 'browser' : 'screen'], grid };
}
