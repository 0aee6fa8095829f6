import { greyImageOf, type Patch, patchesOf } from './patches.js';

/** A patch that mostly fills its bounds: a panel, a button or a field. */
export type Area = Omit<Patch, 'pixels'>;

const [LEAST_WIDTH, LEAST_HEIGHT] = [48, 24];

export async function readAreas(bytes: Buffer): Promise<Area[]> {
  const areas: Area[] = [];
  for (const { box, grey, pixels } of patchesOf(await greyImageOf(bytes)))
    if (box.width >= LEAST_WIDTH && box.height >= LEAST_HEIGHT && 2 * pixels.length > box.width * box.height)
      areas.push({ box, grey });
  return areas;
}
