// The certificate authority that sandboxes trust. Its key is made for this process, and never leaves its memory.
import 'reflect-metadata';
import { KeyObject, webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import { createSecureContext, type SecureContext } from 'node:tls';
import * as x509 from '@peculiar/x509';
import { memo } from '../../base/memo.js';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const NAME = 'CN=Development Root CA';
const DAY = 86_400_000;

export interface Authority {
  /** As PEM. */
  certificate: string;
  contextFor(host: string): Promise<SecureContext>;
}

async function makeAuthority(): Promise<Authority> {
  const makeKeys = (): Promise<webcrypto.CryptoKeyPair> =>
    webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const [own, servers] = await Promise.all([makeKeys(), makeKeys()]);
  const signed = {
    issuer: NAME,
    signingKey: own.privateKey,
    signingAlgorithm: ALGORITHM,
    notBefore: new Date(Date.now() - DAY),
    notAfter: new Date(Date.now() + 90 * DAY),
  };
  // Python 3.13 refuses a chain that lacks the key identifiers, or the authority's key usage.
  const root = await x509.X509CertificateGenerator.create({
    ...signed,
    subject: NAME,
    publicKey: own.publicKey,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
      await x509.SubjectKeyIdentifierExtension.create(own.publicKey),
    ],
  });
  const key = KeyObject.from(servers.privateKey).export({ type: 'pkcs8', format: 'pem' });

  async function issue(host: string): Promise<SecureContext> {
    const leaf = await x509.X509CertificateGenerator.create({
      ...signed,
      subject: 'CN=server',
      publicKey: servers.publicKey,
      extensions: [
        new x509.SubjectAlternativeNameExtension([{ type: isIP(host) ? 'ip' : 'dns', value: host }]),
        new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
        await x509.AuthorityKeyIdentifierExtension.create(own.publicKey),
      ],
    });
    return createSecureContext({ key, cert: leaf.toString('pem') });
  }

  const issued = memo<Promise<SecureContext>>(200);
  return { certificate: root.toString('pem'), contextFor: (host) => issued(host, () => issue(host)) };
}

let made: Promise<Authority> | undefined;

export function authority(): Promise<Authority> {
  made ??= makeAuthority();
  return made;
}
