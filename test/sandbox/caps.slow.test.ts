// Every load here is finite, and small.
import { describe, expect, test } from 'vitest';
import { hasSandbox, machine, USERS } from './support.js';

const sleepers = (count, seconds) => `for n in $(seq ${count}); do sleep ${seconds} & done; wait`;

const LOADS = [
  { cap: 'bytes', limit: 2 ** 20, under: 'head -c 900K /dev/zero > a', over: 'head -c 200K /dev/zero > /tmp/a' },
  { cap: 'files', limit: 50, under: 'seq 30 | xargs touch', over: 'cd /dev/shm; seq 25 | xargs touch' },
  { cap: 'processes', limit: 20, under: sleepers(10, 0.3), over: sleepers(21, 60) },
  {
    cap: 'traffic',
    limit: 5000,
    under: 'curl -sd $(seq -s, 1000) 127.0.0.1',
    over: 'curl -sd $(seq -s, 400) 127.0.0.1',
  },
  { cap: 'contacts', limit: 5, under: 'curl -s "127.0.0.1/[1-5]"', over: 'curl -s 127.0.0.1' },
];

describe.skipIf(!hasSandbox).each(USERS)('as $name', (user) => {
  test.each(LOADS)('going over the cap on $cap ends that run alone', async ({ cap, limit, under, over }) => {
    const { plan, openOn } = await machine(user);
    const [planned, limits] = [await plan(), { [cap]: limit }];
    const [greedy, modest] = [await openOn(planned, { limits }), await openOn(planned, { limits })];
    expect(await greedy.run(under)).toMatchObject({ code: 0 });
    expect(await greedy.exceeded()).toEqual([]);
    expect(await greedy.run(`${over}; sleep 60`)).toMatchObject({ signal: 'SIGKILL' });
    expect(await greedy.exceeded()).toEqual([cap]);
    expect((await greedy.contacts()).cut).toBe(['traffic', 'contacts'].includes(cap));
    await expect(greedy.run('true')).rejects.toThrow(`cap on ${cap}`);
    expect(await modest.run(under)).toMatchObject({ code: 0 });
    expect(await modest.exceeded()).toEqual([]);
  });

  test('the kernel holds a limit above each cap, for a load that is too quick for the watch', async () => {
    const { run } = await (await machine(user)).open({ limits: { bytes: 2 ** 20, files: 100, processes: 20 } });
    expect((await run('fallocate -l 3M big')).err).toContain('No space left');
    expect((await run('stat -f -c %c /tmp')).out).toBe('1125\n');
    expect((await run('grep processes /proc/self/limits')).out).toMatch(/ 89 +89 /);
    // The kernel would let root past this limit.
    expect((await run(`prlimit --nproc=1 sh -c 'sleep 0 & wait'`)).err).toMatch(/fork/i);
  });
});
