type Parameters = Record<string, unknown>;

const LIMIT_KEYS = ['max_tokens', 'max_completion_tokens'];

/** The most tokens that a reply may have, where the parameters say. */
export function tokenLimitIn(parameters: Parameters = {}): number | undefined {
  const limits = LIMIT_KEYS.map((key) => parameters[key]).filter((limit) => typeof limit === 'number');
  return limits.length > 0 ? Math.min(...limits) : undefined;
}

export function withoutTokenLimit(parameters: Parameters): Parameters {
  return Object.fromEntries(Object.entries(parameters).filter(([key]) => !LIMIT_KEYS.includes(key)));
}
