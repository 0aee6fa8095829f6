import { without } from '../base/fields.js';
import type { Parameters } from './parameters.js';

export const LIMIT_KEYS = [
  'max_tokens',
  'max_completion_tokens',
  'max_output_tokens',
  'generationConfig.maxOutputTokens',
];

/** The most tokens that a reply may have, where the parameters say, in any API's words. */
export function tokenLimitIn(parameters: Parameters = {}): number | undefined {
  const limits = LIMIT_KEYS.map((key) => parameters[key]).filter((limit) => typeof limit === 'number');
  return limits.length > 0 ? Math.min(...limits) : undefined;
}

export function withoutTokenLimit(parameters: Parameters): Parameters {
  return without(parameters, LIMIT_KEYS);
}
