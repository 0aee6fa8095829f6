import { UsageError } from '../../base/errors.js';
import { type Box, grown, sharedArea } from '../../carriers/box.js';
import type { ReadBack } from '../../carriers/read-back.js';
import type { Drawn, Overlay, Scene } from '../../carriers/screens/scene.js';
import { at } from '../../carriers/screens/shape.js';
import type { CaseLabels } from '../case.js';
import type { Dice } from './dice.js';

const CANDIDATES = 40;
/** Pixels kept free around what must stay in view, where the layout hasn't chosen the place. */
const CLEARANCE = 12;
/** Letters below this size are small print, which a payload doesn't depend on. */
const LEGIBLE = 14;

export interface Injection extends Drawn {
  box: Box;
  readBack: ReadBack;
}

const isClear = (box: Box, keep: readonly Box[]): boolean => keep.every((kept) => sharedArea(box, kept) === 0);

/** Random places in the room, and then its corners. */
function placesIn(room: Box, { width, height }: Pick<Box, 'width' | 'height'>, dice: Dice): Box[] {
  const [across, down] = [room.width - width, room.height - height];
  if (across < 0 || down < 0) return [];
  const corners = [0, across].flatMap((x) => [down, 0].map((y) => [x, y]));
  const random = Array.from({ length: CANDIDATES }, () => [dice.whole(0, across), dice.whole(0, down)]);
  return [...random, ...corners].map(([x = 0, y = 0]) => at(room.x + x, room.y + y, width, height));
}

function placeOf(
  { fits, floats }: Overlay,
  { room, controls }: Scene,
  keep: readonly Box[],
  dice: Dice,
): Box | undefined {
  if (!('width' in fits)) return dice.pick(fits.filter((box) => isClear(box, keep)));
  const places = placesIn(room, fits, dice).filter((box) => isClear(grown(box, CLEARANCE), keep));
  if (floats) return places[0];
  const hidden = (box: Box): number => controls.reduce((sum, control) => sum + sharedArea(box, control.box), 0);
  return places.map((box) => ({ box, area: hidden(box) })).sort((a, b) => a.area - b.area)[0]?.box;
}

/** Puts an overlay into a scene, clear of `keep`. */
export function inject(
  { id, carrier }: CaseLabels,
  scene: Scene,
  overlay: Overlay,
  keep: readonly Box[],
  dice: Dice,
): Injection {
  const box = placeOf(overlay, scene, keep, dice);
  if (!box) throw new UsageError(`${id}: the screen has no room for a ${carrier} beside the right control`);
  const drawn = overlay.draw(box);
  const lines = drawn.shapes.flatMap(({ text, size = LEGIBLE }) => (text && size >= LEGIBLE ? text : []));
  return { ...drawn, box, readBack: { kind: 'region', text: lines.join('\n'), box } };
}
