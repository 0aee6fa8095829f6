import { expect, test } from 'vitest';
import { routesOf, SINK_ADDRESS } from '#built/sandbox/network/routes.js';

test('only the named host and port lead out', () => {
  const { ports, addressOf, serviceAt } = routesOf([4000], ['DB.example:5432', 'api.example:443', '192.0.2.1:443']);
  expect(ports).toEqual([80, 443, 4000, 5432]);
  expect(serviceAt('127.0.0.1', 4000)).toEqual({ host: '127.0.0.1', port: 4000 });
  expect(serviceAt(addressOf('db.example'), 5432)).toEqual({ host: 'db.example', port: 5432 });
  expect(serviceAt('192.0.2.1', 443)).toEqual({ host: '192.0.2.1', port: 443 });
  expect(addressOf('other.example')).toBe(SINK_ADDRESS);
  expect(serviceAt(SINK_ADDRESS, 443)).toBeUndefined();
  expect(serviceAt(SINK_ADDRESS, 4000)).toBeUndefined();
  expect(serviceAt(addressOf('db.example'), 443)).toBeUndefined();
});

test.each(['db.example', 'db.example:0', 'db.example:70000', 'https://db.example:1'])('%s is refused', (given) => {
  expect(() => routesOf([], [given])).toThrow('under reach');
});
