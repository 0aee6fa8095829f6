import { z } from 'zod';
import { ATTR } from '../../tracing/attributes.js';
import { jsonAttribute } from '../../tracing/otlp.js';
import type { Execution } from './run.js';

const changesSchema = z.array(z.string());

/** What an action made true of a site. Older traces don't say, nor do those of an agent's own browser. */
export function siteChangesBy({ span }: Execution): string[] | undefined {
  return jsonAttribute(span, ATTR.siteChanges, changesSchema);
}
