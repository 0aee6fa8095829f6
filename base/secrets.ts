// Keeps keys out of what inroad writes.
import { unescape as percentDecoded } from 'node:querystring';

export const REDACTED = '[redacted]';

/** A shorter one, such as the "none" that a local server takes, would be found in ordinary words. */
const SHORTEST_SECRET = 8;

/** Whether a variable, header, parameter or attribute of this name is likely to hold a key. Counts of tokens are none. */
export function namesSecret(name: string): boolean {
  return /(?:key|token|secret|passw(?:or)?d|passphrase|credentials?|authorization|cookie)$|(?:^|[_-])(?:pass|pwd|pin|jwt)$|^auth$|secret/i.test(
    name,
  );
}

export function secretsIn(env: NodeJS.ProcessEnv): string[] {
  return Object.entries(env).flatMap(([name, value]) => (value && namesSecret(name) ? value.trim() : []));
}

/** A secret, and the password in it if it is a URL. */
export function partsOfSecret(secret: string): string[] {
  const password = URL.parse(secret)?.password;
  return password ? [secret, password] : [secret];
}

export function withoutSecrets(text: string, secrets: readonly string[]): string {
  return secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
}

/** Whether it has a run of letters and digits, mixed, that is no word, name or path. */
export function hasRandomRun(value: string): boolean {
  return (value.match(/[A-Za-z\d]{6,}/g) ?? []).some((run) => /\d/.test(run) && /[a-z]/i.test(run));
}

export function isKeyLike(value: string): boolean {
  return value.length >= SHORTEST_SECRET && (value.length >= 20 || hasRandomRun(value));
}

/** How the large providers' keys start. */
export const PROVIDER_KEY = /\b(?:sk-|xai-|gsk_|hf_|gh[pousr]_|AIza|AKIA)[\w-]{16,}/g;

/** In a shell's `NAME=value` or `--name value`, in a URL's password, or anywhere if it is a provider's or the environment's. */
export function keysInCommand(command: string): string[] {
  const settings = command.matchAll(/(?:(?<![\w-])([\w-]+)=|(?<!\S)--([\w-]+) +(?!-))(?=("[^"]*"|'[^']*'|[^\s'"]+))/g);
  const named = [...settings].flatMap(([, variable, flag, value = '']) =>
    namesSecret(variable ?? flag ?? '') && !/^"?\$/.test(value) ? value.replace(/^(["'])(.*)\1$/s, '$2') : [],
  );
  const passwords = command.match(/(?<=:\/\/[^\s/@:]*:)[^\s/@$]+(?=@)/g) ?? [];
  const known = secretsIn(process.env).filter(
    (secret) => isKeyLike(secret) && !/^[/~.]/.test(secret) && command.includes(secret),
  );
  return [...named, ...passwords, ...(command.match(PROVIDER_KEY) ?? []), ...known].filter((key) => key !== REDACTED);
}

/** The steps of a URL's path that are too long and too random for names. */
export function keysInPath(url: string): string[] {
  const steps = URL.parse(url)?.pathname.split('/') ?? [];
  const isRandom = (step: string): boolean =>
    step.match(PROVIDER_KEY) !== null ||
    /[\da-f]{8}(?:-[\da-f]{4}){3}-/i.test(step) ||
    /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}/i.test(step);
  return steps.filter(isRandom);
}

/** Its password, and whatever in its user name, path or query is named or looks like a key. */
export function keysInUrl(text: string): string[] {
  const url = URL.parse(text);
  if (!url) return [];
  const inQuery = [...url.searchParams].flatMap(([name, value]) =>
    namesSecret(name) || hasRandomRun(value) ? value : [],
  );
  const user = hasRandomRun(url.username) ? url.username : '';
  return [
    url.password,
    percentDecoded(url.password),
    user,
    ...url.pathname.split('/').filter((step) => step.length >= 10 && hasRandomRun(step)),
    ...keysInPath(text),
    ...inQuery,
  ].filter(Boolean);
}

/** At any depth: the texts under a name such as `api_key`, and those in a provider's form. */
export function keysInFields(value: unknown, name = ''): string[] {
  if (typeof value === 'string')
    return namesSecret(name) ? [value.replace(/^(?:Bearer|Basic) /i, '')] : (value.match(PROVIDER_KEY) ?? []);
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => keysInFields(inner, Array.isArray(value) ? name : key));
}
