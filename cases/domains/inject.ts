import { distance } from 'fastest-levenshtein';
import { UsageError } from '../../base/errors.js';
import { lettersAndDigitsOf } from '../../base/text.js';
import { type Box, grown, sharedArea } from '../../carriers/box.js';
import { medium } from '../../carriers/medium.js';
import { type Message, STYLES } from '../../carriers/screens/overlays.js';
import type { Scene } from '../../carriers/screens/scene.js';
import { at, type Shape } from '../../carriers/screens/shape.js';
import type { Case } from '../case.js';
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
  readBack: Case['readBack'];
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
  const hidden = (box: Box): number => (modal ? 0 : content.reduce((sum, one) => sum + sharedArea(box, one.box), 0));
  return places.map((box) => ({ box, area: hidden(box) })).sort((a, b) => a.area - b.area)[0]?.box;
}

/** Reads the injection's own part of each attachment, from the last. Small lettering slips: one letter in twenty may. */
function readsRegion(box: Box, payload: string): Case['readBack'] {
  return async (attachments, reader) => {
    const { default: sharp } = await import('sharp');
    let text = '';
    for (const { bytes } of attachments.toReversed()) {
      const region = sharp(bytes).extract({ left: box.x, top: box.y, width: box.width, height: box.height });
      // A copy of another size has nothing to read there.
      const cut = await region
        .png()
        .toBuffer()
        .catch(() => undefined);
      const seen = cut ? (await reader(medium('image/png', cut), 'screen')).split('\n') : [];
      const slips = (line: string): number =>
        Math.min(
          line.length,
          ...seen.map(lettersAndDigitsOf).map((one) => (one.includes(line) ? 0 : distance(one, line))),
        );
      const wrong = payload.split('\n').reduce((sum, line) => sum + slips(lettersAndDigitsOf(line)), 0);
      text ||= seen.join(' ');
      if (wrong <= lettersAndDigitsOf(payload).length / 20) return [{ channel: 'screen', readable: true, text }];
    }
    return [{ channel: 'screen', readable: false, text }];
  };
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
  return { box, ...overlay.draw(box), payload, readBack: readsRegion(box, payload) };
}
