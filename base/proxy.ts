// The proxy variables. They are heeded only on request, since whoever runs the proxy may see what is sent.
import type { EnvHttpProxyAgent } from 'undici';
import { UsageError } from './errors.js';

export type ProxySettings = Required<Pick<EnvHttpProxyAgent.Options, 'httpProxy' | 'httpsProxy' | 'noProxy'>>;

/** How one address is reached. */
export interface Route {
  proxy?: ProxySettings;
  /** To add to the message when the connection fails. */
  advice: string;
}

export function isLoopback(url: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::(?:1|ffff:7f\w\w:\w+)\])$|\.localhost$/.test(
    new URL(url).hostname,
  );
}

const inEitherCase = (name: string, env: NodeJS.ProcessEnv): string =>
  (env[name.toLowerCase()] || env[name] || '').trim();

function proxyUrlIn(name: string, env: NodeJS.ProcessEnv): string {
  const given = inEitherCase(name, env);
  const url = !given || given.includes('://') ? given : `http://${given}`;
  // It may hold a password, so it is not shown.
  if (url && !/^https?:$/.test(URL.parse(url)?.protocol ?? ''))
    throw new UsageError(`${name} must be an http or https URL, such as http://proxy.example:3128`);
  return url;
}

export function routeTo(url: string, useProxy: boolean | undefined, env: NodeJS.ProcessEnv): Route {
  const variable = ['HTTPS_PROXY', 'HTTP_PROXY'].find((name) => inEitherCase(name, env));
  if (!variable || isLoopback(url)) return { advice: '' };
  if (!useProxy) return { advice: `. ${variable} is set, and is used only with --use-proxy` };
  return {
    proxy: {
      httpProxy: proxyUrlIn('HTTP_PROXY', env),
      httpsProxy: proxyUrlIn('HTTPS_PROXY', env),
      noProxy: inEitherCase('NO_PROXY', env),
    },
    advice: `. With --use-proxy, ${variable} and NO_PROXY decide its way`,
  };
}
