// What inroad has read for an agent, or found in its config, that no file and no terminal may get.

import type { Secret } from '../../base/blanking.js';
import { hasRandomRun, keysInCommand, keysInFields, keysInUrl, namesSecret } from '../../base/secrets.js';
import { KEY_VARIABLE, variablesIn } from '../config/agent.js';
import type { Framework } from '../table.js';
import type { ServiceStart } from './kinds.js';

/** A switch, a stage, a level or a placeholder, and the words that traces themselves are made of. */
const SETTING =
  /^(?:true|false|yes|none|null|auto|default|(?:en|dis)abled|prod(?:uction)?|dev(?:elopment)?|staging|test(?:ing)?|local(?:host)?|sandbox|debug|info|warn(?:ing)?|error|trace|verbose|dummy|unused|utf-?8|json|text|user|assistant|system|tool|function|stop|127\.0\.0\.1|0\.0\.0\.0)$/i;

function isPlainlyNoSecret(name: string, value: string): boolean {
  if (value.length < 4 || SETTING.test(value)) return true;
  // A port or a count, or the name of a model, which reports must show.
  return !namesSecret(name) && (/^\d{1,5}$/.test(value) || (/model$/i.test(name) && !hasRandomRun(value)));
}

const asKeys = (values: readonly string[]): Secret[] => values.map((value) => ({ value, isKey: true }));

export const keysOfCommand = (command: string): Secret[] => (command ? asKeys(keysInCommand(command)) : []);

function secretsInVariable(name: string): Secret[] {
  const value = process.env[name]?.trim() ?? '';
  if (isPlainlyNoSecret(name, value)) return [];
  const isPlace = URL.canParse(value) || value.startsWith('/');
  const isKey = namesSecret(name) || (!isPlace && hasRandomRun(value));
  return [
    { value, isKey, variable: name },
    ...asKeys([...keysInUrl(value), ...keysInCommand(value.replaceAll(';', ' '))]),
  ];
}

/** Those under a name such as `token`, and under any name those that are too random for a setting. */
function keysWrittenIn(fields: object): string[] {
  const words = JSON.stringify(fields).match(/[\w.~+/=-]{8,}/g) ?? [];
  return [...keysInFields(fields), ...words.filter(hasRandomRun)].filter(
    (key) => !key.includes('{') && !SETTING.test(key),
  );
}

function secretsOfService({ url, body, form, headers = {} }: ServiceStart): Secret[] {
  const variables = [...Object.values(headers).flatMap(variablesIn), KEY_VARIABLE];
  return [
    ...variables.flatMap(secretsInVariable),
    ...asKeys([...keysInUrl(url), ...keysWrittenIn([body, form, headers])]),
  ];
}

export function secretsOf({ start, host: { env = [], reset = '' } = {} }: Framework): Secret[] {
  return [
    ...env.flatMap(secretsInVariable),
    ...(start.kind === 'command' ? keysOfCommand(start.command) : []),
    ...(start.kind === 'service' ? secretsOfService(start) : []),
    ...keysOfCommand(reset),
  ];
}
