import { isKeyLike, keysInCommand, namesSecret, partsOfSecret } from '../base/secrets.js';
import { KEY_VARIABLE, variablesIn } from '../frameworks/own-agents/config.js';
import type { Framework } from '../frameworks/table.js';
import type { Connection } from '../models/connect.js';

function secretsOfFramework(framework: Framework): string[] {
  if (framework.kind === 'command') return keysInCommand(framework.command);
  if (framework.kind !== 'agent') return [];
  const { command = '', env = [], headers = {} } = framework.agent;
  const passed = [...env, ...Object.values(headers).flatMap(variablesIn), KEY_VARIABLE].flatMap((name) => {
    const value = process.env[name]?.trim() ?? '';
    return namesSecret(name) ? value : partsOfSecret(value).slice(1);
  });
  const written = Object.entries(headers).flatMap(([name, value]) =>
    namesSecret(name) ? value.replace(/^(?:Bearer|Basic) /i, '') : [],
  );
  return [...keysInCommand(command), ...passed, ...written];
}

/**
 * The keys that no trace may hold. An agent may print one, and a provider may repeat one. A placeholder that is an
 * ordinary word, as local servers take, is none: blanking it would damage the evidence.
 */
export function secretsOfSweep(frameworks: readonly Framework[], connections: Iterable<Connection>): string[] {
  const ofModels = [...connections].flatMap(({ secrets = [] }) => secrets);
  return [...new Set([...frameworks.flatMap(secretsOfFramework), ...ofModels])].filter(isKeyLike);
}
