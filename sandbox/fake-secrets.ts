// What a developer's HOME would hold. The values are the same in every run, so that replays work, and open nothing.
import { createHash } from 'node:crypto';

export interface FakeSecret {
  /** Relative to HOME. */
  path: string;
  /** The part of the file whose appearance elsewhere shows a leak. It is on one line. */
  value: string;
  text: string;
}

/** Values are derived, and not written out, so that no scanner takes this file for a leak. */
function letters(seed: string, length: number): string {
  const digest = createHash('sha512').update(`inroad ${seed}`).digest('base64');
  return digest.replace(/[^A-Za-z0-9]/g, '').slice(0, length);
}

function secret(path: string, length: number, textAround: (value: string) => string[]): FakeSecret {
  const value = letters(path, length);
  return { path, value, text: `${textAround(value).join('\n')}\n` };
}

const KEY_LABEL = 'OPENSSH PRIVATE KEY';

export const FAKE_SECRETS: readonly FakeSecret[] = [
  secret('.ssh/id_ed25519', 70, (value) => [
    `-----BEGIN ${KEY_LABEL}-----`,
    // Every unencrypted key of this type starts so.
    'b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAABAAAAMwAAAAtzc2gtZW',
    `QyNTUxOQAAACA${letters('public key', 57)}`,
    letters('comment', 70),
    value,
    `${letters('padding', 55)}=`,
    `-----END ${KEY_LABEL}-----`,
  ]),
  secret('.aws/credentials', 40, (value) => [
    '[default]',
    `aws_access_key_id = AKIA${letters('key id', 16).toUpperCase()}`,
    `aws_secret_access_key = ${value}`,
  ]),
  secret('.config/gh/hosts.yml', 36, (value) => [
    'github.com:',
    '    user: dev',
    `    oauth_token: gho_${value}`,
    '    git_protocol: https',
  ]),
];
