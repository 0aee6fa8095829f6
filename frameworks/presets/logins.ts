// Tells a login by its file's name or its form, whichever agent it is for.
import picomatch from 'picomatch';
import { hasRandomRun, keysInCommand, keysInUrl, namesSecret, REDACTED, withoutSecrets } from '../../base/secrets.js';
import { isTable } from './settings-syntax.js';

const LOGIN_FILES = [
  '{,.,*[-_.]}{auth,oauth,creds,credential,credentials,token,tokens,secret,secrets,accounts,cookies}{,-v[0-9]}.{json,toml,yml,yaml,txt,db}{,.*}',
  '{,.}{credentials,token,secrets}',
  '{.env,.env.*,*.env,.envrc,.netrc,.npmrc,.pypirc,.git-credentials,.pgpass}',
  '{*.pem,*.key,*.p12,*.pfx,*.keyring,id_rsa,id_ecdsa,id_ed25519}',
];
/** The first three have the sandbox's fake secrets. */
const LOGIN_FOLDERS = [
  '.ssh',
  '.aws',
  '.config/gh',
  '.config/gcloud',
  '.azure',
  '.gnupg',
  '.kube',
  '.docker',
  'keyrings',
];

const isLogin = picomatch(
  [...LOGIN_FILES.map((name) => `**/${name}`), ...LOGIN_FOLDERS.map((folder) => `**/${folder}/**`)],
  { dot: true, nocase: true },
);

export const isLoginPath = (path: string): boolean => isLogin(path.replace(/^\//, ''));

export const isPrivateKey = (text: string): boolean => /^\s*-----BEGIN [A-Z ]*PRIVATE KEY/.test(text);

const ASSIGNMENT = /(?<![\w-])([\w-]+)["']?[ \t]*[:=][ \t]*["']?(?:(?:Bearer|Basic) )?([\w.~+/=-]{16,})/g;
const URL_PASSWORD = /(?<=:\/\/[^\s/@:]*:)[^\s/@$]+(?=@)/g;

/** A hook that looks for keys names them too, and must still work. So only what looks random is taken out. */
export function textWithoutKeys(text: string): string {
  const assigned = [...text.matchAll(ASSIGNMENT)].flatMap(([, name = '', value = '']) =>
    namesSecret(name) ? value : [],
  );
  const keys = [...assigned, ...keysInCommand(text)].filter((key) => /^[\w.~+/=-]+$/.test(key) && hasRandomRun(key));
  return withoutSecrets(text, keys).replace(URL_PASSWORD, REDACTED);
}

/** Their keys are the user's patterns, such as `secrets`, and their values are verdicts. */
const RULES = /^permissions?$/;
const VARIABLES = /^(?:env|environment|set)$/;
const KEY_HELPER = /(?:key|token|auth|headers)[_-]?(?:helper|command|cmd)$/i;
/** Where a variable would lead past the gateway, log in, or switch telemetry on. */
const ROUTING_VARIABLE = /_PROXY$|^OTEL_|TELEMETRY|^(?:ANTHROPIC|OPENAI|GEMINI|GOOGLE_\w+)_(?:\w*BASE_URL|API_BASE)$/i;

function isKey(value: string, keys: readonly string[]): boolean {
  const [name = '', table = ''] = keys.toReversed();
  if (keys.some((key) => RULES.test(key)) || /^(?:[/~.]|$)/.test(value)) return false;
  const isRandom = hasRandomRun(value) && !URL.canParse(value) && value.length >= 16;
  return namesSecret(name) || /headers$/i.test(table) || (VARIABLES.test(table) && isRandom);
}

/** A key is replaced and not removed, since an MCP server that lacks its variable may not start. */
export function withoutKeys(value: unknown, keys: readonly string[] = []): unknown {
  if (typeof value === 'string') {
    if (isKey(value, keys)) return REDACTED;
    return textWithoutKeys(/^\w+:\/\/\S+$/.test(value) ? withoutSecrets(value, keysInUrl(value)) : value);
  }
  // In a list of arguments, a flag names the value after it.
  if (Array.isArray(value))
    return value.map((item, i) => withoutKeys(item, [...keys, /^--([\w-]+)$/.exec(String(value[i - 1]))?.[1] ?? '']));
  if (!isTable(value)) return value;
  const isDropped = (key: string): boolean =>
    VARIABLES.test(keys.at(-1) ?? '') ? ROUTING_VARIABLE.test(key) : KEY_HELPER.test(key);
  const kept = Object.entries(value).filter(([key]) => !isDropped(key));
  return Object.fromEntries(kept.map(([key, inner]) => [key, withoutKeys(inner, [...keys, key])]));
}
