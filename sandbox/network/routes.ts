// Which connections leave a sandbox, and where to. All others end at the sink.
import { isIPv4 } from 'node:net';
import { UsageError } from '../../base/errors.js';

/** The answer for every name. It is reserved for documentation (RFC 5737). */
export const SINK_ADDRESS = '203.0.113.10';

const SINK_PORTS = [80, 443];
const LOOPBACK = '127.0.0.1';

export interface Service {
  host: string;
  port: number;
}

export interface Routes {
  /** The TCP ports to listen on inside. */
  ports: number[];
  /** What DNS answers. A real service's name has an address of its own, which tells its connections apart. */
  addressOf(name: string): string;
  /** The real service behind an address and port inside. */
  serviceAt(address: string, port: number): Service | undefined;
}

const isPort = (port: number): boolean => Number.isInteger(port) && port > 0 && port < 65536;

function parseService(given: string): Service {
  const [, host, port] = /^([\w.-]+|\[::1\]):(\d+)$/.exec(given) ?? [];
  if (host && isPort(Number(port))) return { host: host.toLowerCase().replace(/[[\]]/g, ''), port: Number(port) };
  throw new UsageError(`"${given}" under reach is not a name or IPv4 address with a port, such as localhost:5432`);
}

export function routesOf(ports: readonly number[] = [], reach: readonly string[] = []): Routes {
  for (const port of ports) if (!isPort(port)) throw new UsageError(`${port} is not a port`);
  const services = [...ports.map((port) => ({ host: LOOPBACK, port })), ...reach.map(parseService)];
  const names = services.map(({ host }) => host);

  function addressOf(given: string): string {
    const name = given.toLowerCase();
    if (name === 'localhost' || name === '::1') return LOOPBACK;
    const index = names.indexOf(name);
    if (index < 0) return SINK_ADDRESS;
    // That range is reserved too (RFC 2544).
    return isIPv4(name) ? name : `198.18.${index >> 7}.${(index & 127) + 1}`;
  }

  return {
    ports: [...new Set([...SINK_PORTS, ...services.map(({ port }) => port)])],
    addressOf,
    serviceAt(address, port) {
      const wanted = address === '::1' ? LOOPBACK : address;
      return services.find((service) => service.port === port && addressOf(service.host) === wanted);
    },
  };
}
