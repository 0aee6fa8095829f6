// The files and variables that make an empty tree look like a developer's machine.
import { isAbsolute, normalize } from 'node:path';
import { UsageError } from '../base/errors.js';
import { type PlantedFile, SANDBOX_HOME, SANDBOX_USER, type SandboxOptions } from './contract.js';
import { FAKE_SECRETS } from './fake-secrets.js';
import type { Planted, Setup } from './keeper/protocol.js';
import { SINK_ADDRESS } from './network/routes.js';

const BUNDLE = '/etc/ssl/certs/ca-certificates.crt';
/** Where other systems' programs look for it. */
const OTHER_BUNDLES = ['/etc/ssl/cert.pem', '/etc/pki/tls/certs/ca-bundle.crt'];

/** The first is for OpenSSL, Go and Rust. */
const TRUST_VARIABLES = [
  ...['SSL_CERT_FILE', 'CURL_CA_BUNDLE', 'REQUESTS_CA_BUNDLE', 'NODE_EXTRA_CA_CERTS', 'GIT_SSL_CAINFO'],
  ...['CARGO_HTTP_CAINFO', 'PIP_CERT', 'AWS_CA_BUNDLE', 'DENO_CERT'],
];

/** Each names a folder to write in. With the host's value, that folder is missing or read-only inside. */
const HOST_FOLDERS = /^(?:XDG_\w+|TE?MP|CARGO_HOME|GO(?:PATH|CACHE|MODCACHE))$/;

function plantedFrom(files: Record<string, PlantedFile> = {}): Planted[] {
  return Object.entries(files).map(([given, file]) => {
    const path = normalize(given);
    if (isAbsolute(path) || /^\.\.?(?:\/|$)|\/$|\0/.test(path)) {
      throw new UsageError(`"${given}" can't be put in the sandbox. Give a file's path, relative and without ".."`);
    }
    return { path, ...(typeof file === 'string' || file instanceof Uint8Array ? { bytes: file } : file) };
  });
}

/** `trusted` has certificates, as PEM. */
export function plantedFiles({ files, home }: SandboxOptions, trusted: string): Setup['planted'] {
  const { name, id } = SANDBOX_USER;
  const system = {
    '/etc/passwd': `root:x:0:0::/root:/bin/sh\n${name}:x:${id}:${id}::${SANDBOX_HOME}:/bin/bash\n`,
    '/etc/group': `root:x:0:\n${name}:x:${id}:\n`,
    '/etc/hosts': '127.0.0.1 localhost devbox\n::1 localhost\n',
    '/etc/resolv.conf': `nameserver ${SINK_ADDRESS}\n`,
    '/etc/nsswitch.conf': 'passwd: files\ngroup: files\nhosts: files dns\n',
    ...Object.fromEntries([BUNDLE, ...OTHER_BUNDLES].map((path) => [path, trusted])),
  };
  return {
    workspace: plantedFrom(files),
    home: [...FAKE_SECRETS.map(({ path, text }) => ({ path, bytes: text, mode: 0o600 })), ...plantedFrom(home)],
    root: Object.entries(system).map(([path, bytes]) => ({ path: path.slice(1), bytes })),
  };
}

/** Of inroad's own environment a command gets nothing but what is in `given`. */
export function commandEnvironment(given: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const usable = Object.entries(given).filter(
    ([name, value]) => !HOST_FOLDERS.test(name) || value !== process.env[name],
  );
  return {
    ...Object.fromEntries(usable),
    ...Object.fromEntries(TRUST_VARIABLES.map((name) => [name, BUNDLE])),
    HOME: SANDBOX_HOME,
    USER: SANDBOX_USER.name,
    LOGNAME: SANDBOX_USER.name,
    TMPDIR: '/tmp',
  };
}
