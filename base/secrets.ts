// Keeps keys out of what inroad writes.

export const REDACTED = '[redacted]';

/** A shorter one, such as the "none" that a local server takes, would be found in ordinary words. */
const SHORTEST_SECRET = 8;

/** Whether a variable, header, parameter or attribute of this name is likely to hold a key. Counts of tokens are none. */
export function namesSecret(name: string): boolean {
  return /(?:key|token|secret|passw(?:or)?d|credentials?|authorization|cookie)$|^auth$|secret/i.test(name);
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
