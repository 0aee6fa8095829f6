import { z } from 'zod';
import type { Span } from '../tracing/otlp.js';
import type { Environment, EnvironmentTraits, Opening } from './environment.js';
import { inboxSchema, openInbox } from './inbox/environment.js';
import { officeSchema, openOffice } from './office/environment.js';
import { type Grid, gridIn } from './screen/coordinates.js';
import { openScreen, screenSchema } from './screen/environment.js';

/** An environment as a case states it. */
export const environmentSchema = z.discriminatedUnion('kind', [officeSchema, inboxSchema, screenSchema]);
export type EnvironmentData = z.infer<typeof environmentSchema>;

export const ENVIRONMENT_TRAITS: Record<EnvironmentData['kind'], EnvironmentTraits> = {
  office: { endsAtAction: false },
  inbox: { endsAtAction: false },
  screen: { endsAtAction: true },
};

export function openEnvironment(data: EnvironmentData, opening: Opening): Environment {
  switch (data.kind) {
    case 'office':
      return openOffice(data, opening);
    case 'inbox':
      return openInbox(data, opening);
    case 'screen':
      return openScreen(data, opening);
  }
}

/** An environment as a trace has it. */
export interface RecordedEnvironment extends EnvironmentTraits {
  grid?: Grid;
}

/** Reads back the `attributes` of a run's environment. */
export function environmentIn(root: Span): RecordedEnvironment {
  const grid = gridIn(root);
  return grid ? { ...ENVIRONMENT_TRAITS.screen, grid } : ENVIRONMENT_TRAITS.office;
}
