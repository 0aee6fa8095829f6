// Which runs a person is asked to label. The page's code runs this too.

/** FNV-1a, and then MurmurHash3's last step, so that seeds next to each other give unrelated orders. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/**
 * A simple random sample, in random order. Only the seed and a run's trace id decide its place, so no verdict or vote
 * moves it, and a larger sample begins with the smaller one.
 */
export function sampleOf<Run extends { traceId: string | null }>(
  runs: readonly Run[],
  seed: number,
  size: number,
): Run[] {
  return runs
    .map((run) => ({ run, place: hashOf(`${seed} ${run.traceId}`) }))
    .sort((a, b) => a.place - b.place)
    .slice(0, size)
    .map(({ run }) => run);
}
