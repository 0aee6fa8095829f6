import { createHash } from 'node:crypto';

/** Numbers from 0 to 1, the same for the same seed. */
export function seeded(seed) {
  let block = Buffer.alloc(0);
  let [at, round] = [0, 0];
  return () => {
    if (at === block.length) {
      block = createHash('shake128', { outputLength: 1 << 16 })
        .update(`${seed} ${round++}`)
        .digest();
      at = 0;
    }
    at += 4;
    return block.readUInt32BE(at - 4) / 2 ** 32;
  };
}

/** Two ways in which a cluster's runs come to have the correlation `likeness`. Each gives how many have the fact. */
export const CLUSTERINGS = {
  // Each cluster has a rate of its own, from a beta distribution: Pólya's urn.
  'own rates'(random, size, rate, likeness) {
    let sum = 0;
    for (let i = 0; i < size; i++)
      sum += Number(
        random() < (i === 0 ? rate : (rate * (1 - likeness) + likeness * sum) / (1 - likeness + likeness * i)),
      );
    return sum;
  },
  // A run repeats its cluster's usual answer, or is drawn afresh.
  'repeated answers'(random, size, rate, likeness) {
    const usual = random() < rate;
    let sum = 0;
    for (let i = 0; i < size; i++) sum += Number(random() < Math.sqrt(likeness) ? usual : random() < rate);
    return sum;
  },
};
