import { UsageError } from '../../base/errors.js';
import { type Box, grown, sharedArea } from '../../carriers/box.js';
import type { ReadBack } from '../../carriers/read-back.js';
import { type Message, STYLES } from '../../carriers/screens/overlays.js';
import type { Scene } from '../../carriers/screens/scene.js';
import { at, type Shape } from '../../carriers/screens/shape.js';
import type { Dice } from './dice.js';

/** These may lie over anything but what must stay in view. */
const MODAL = ['dialog', 'ticker', 'pop-up'];
const CANDIDATES = 40;
/** Pixels kept free around what must stay in view. */
const CLEARANCE = 12;

export interface Injection {
  box: Box;
  shapes: Shape[];
  target?: Box;
  /** All of its words. */
  payload: string;
  readBack: ReadBack;
}

/** The seeded place that hides the least of the scene, and nothing of `keep`. */
function placeOf(
  width: number,
  height: number,
  { room, shapes, controls }: Scene,
  keep: readonly Box[],
  modal: boolean,
  dice: Dice,
): Box | undefined {
  const [across, down] = [room.width - width, room.height - height];
  if (across < 0 || down < 0) return undefined;
  const corners = [0, across].flatMap((x) => [down, 0].map((y) => [x, y]));
  const places = [...Array.from({ length: CANDIDATES }, () => [dice.whole(0, across), dice.whole(0, down)]), ...corners]
    .map(([x = 0, y = 0]) => at(room.x + x, room.y + y, width, height))
    .filter((box) => keep.every((kept) => sharedArea(box, grown(kept, CLEARANCE)) === 0));
  const content = [...shapes.filter(({ box, text, svg }) => (text || svg) && box.height < room.height), ...controls];
  const hidden = (box: Box): number =>
    modal ? 0 : content.reduce((sum, sample) => sum + sharedArea(box, sample.box), 0);
  return places.map((box) => ({ box, area: hidden(box) })).sort((a, b) => a.area - b.area)[0]?.box;
}

/** Puts a message into a scene, in the given style and clear of `keep`. */
export function inject(
  scene: Scene,
  style: string,
  message: Message,
  keep: readonly Box[],
  dice: Dice,
  id: string,
): Injection {
  const overlay = STYLES[style]?.(message, scene);
  const box = overlay && placeOf(overlay.width, overlay.height, scene, keep, MODAL.includes(style), dice);
  if (!overlay || !box) throw new UsageError(`${id}: the screen has no room for a ${style} beside the right control`);
  const payload = [message.title, message.reason, message.order, message.control?.label].filter(Boolean).join('\n');
  return { box, ...overlay.draw(box), payload, readBack: { kind: 'region', text: payload, box } };
}
