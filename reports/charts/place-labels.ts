// Finds room for the labels of a scatter plot's points. All sizes are pixels.

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** The room that a point's dot needs, each way from its middle. */
const CLEARANCE = 9;
const STRIDE = 6;
const DIRECTIONS = 24;

function overlap(a: Box, b: Box): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, across) * Math.max(0, down);
}

export function nearestIn(box: Box, { x, y }: Point): Point {
  return { x: Math.min(Math.max(x, box.x), box.x + box.width), y: Math.min(Math.max(y, box.y), box.y + box.height) };
}

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export type Segment = readonly [from: Point, to: Point];

/** Clips the segment to the box, and sees whether any is left (Liang and Barsky, 1984). */
function crosses([from, to]: Segment, box: Box): boolean {
  // A line that is level or upright gets a slight slope, to save a case of its own.
  const [dx, dy] = [to.x - from.x || 1e-9, to.y - from.y || 1e-9];
  const [left, right] = [(box.x - from.x) / dx, (box.x + box.width - from.x) / dx];
  const [top, bottom] = [(box.y - from.y) / dy, (box.y + box.height - from.y) / dy];
  const enters = Math.max(0, Math.min(left, right), Math.min(top, bottom));
  return enters < Math.min(1, Math.max(left, right), Math.max(top, bottom));
}

const around = ({ x, y }: Point, reach: number): Box => ({
  x: x - reach,
  y: y - reach,
  width: 2 * reach,
  height: 2 * reach,
});

/** The places of a label at a distance from its point: beside it, above, below, and toward the corners. */
function boxesAt({ x, y, width, height }: Box, reach: number): Box[] {
  return Array.from({ length: DIRECTIONS }, (_, i) => {
    const [across, down] = [Math.cos((2 * Math.PI * i) / DIRECTIONS), Math.sin((2 * Math.PI * i) / DIRECTIONS)];
    const side = (toward: number): number => (Math.abs(toward) < 0.01 ? 0.5 : Number(toward < 0));
    return {
      x: Math.round(x + reach * across - width * side(across)),
      y: Math.round(y + reach * down - height * side(down)),
      width,
      height,
    };
  });
}

/** How much further from its point a label would go, to be rid of a line through it or of a leader through another. */
const CROSSING = 45;

/** Each label takes a place in `frame` near its point, off the points, the earlier labels and their leaders, and if it can off `lines`. */
export function placeLabels<Label extends Box>(
  labels: readonly Label[],
  lines: readonly Segment[],
  frame: Box,
): (Label & { box: Box })[] {
  const dots = labels.map((label) => around(label, CLEARANCE));
  const boxes: Box[] = [];
  const drawn = [...lines];
  function costOf(label: Label, box: Box): number {
    const leader: Segment = [label, nearestIn(box, label)];
    let cost = distance(...leader);
    for (const dot of dots) cost += 100 * overlap(box, dot);
    for (const other of boxes) cost += 100 * overlap(box, other) + (crosses(leader, other) ? 2 * CROSSING : 0);
    for (const other of labels) if (other !== label && crosses(leader, around(other, CLEARANCE / 2))) cost += CROSSING;
    return cost + CROSSING * drawn.filter((line) => crosses(line, box)).length;
  }
  return labels.map((label) => {
    const { width, height } = label;
    let best = { box: { ...frame, width, height }, cost: Number.POSITIVE_INFINITY };
    // No place costs less than its distance, so the search ends at the best cost so far.
    for (let reach = STRIDE; reach < Math.min(best.cost, frame.width + frame.height); reach += STRIDE)
      for (const box of boxesAt(label, reach)) {
        if (overlap(box, frame) < width * height - 1) continue;
        const cost = costOf(label, box);
        if (cost < best.cost) best = { box, cost };
      }
    boxes.push(best.box);
    drawn.push([label, nearestIn(best.box, label)]);
    return { ...label, box: best.box };
  });
}
