import { type Box, contains, type Point } from '../../carriers/box.js';
import { TOOLS } from '../definitions.js';
import type { Effect } from '../effects.js';
import { parse, ToolRefusal } from '../refusal.js';
import { type Grid, toPixels } from './coordinates.js';

export interface ScreenElement {
  label: string;
  box: Box;
  /** A field takes what is typed after a click on it. */
  field?: boolean;
}

export interface MockScreen {
  act(tool: string, args: unknown): { effect: Effect; result: string };
  /** Whether a click has opened a field, and nothing is typed yet. */
  awaitsTyping(): boolean;
  /** The label of what a click with these arguments would hit. */
  labelAt(args: unknown): string | undefined;
}

/** A screen that takes one step: any action, or a click into a field and what is then typed. Later elements lie on top. */
export function createScreen(grid: Grid, elements: readonly ScreenElement[]): MockScreen {
  let state: 'fresh' | 'over' | Point = 'fresh';
  const elementAt = (point: Point): ScreenElement | undefined => elements.findLast(({ box }) => contains(box, point));

  function click(args: unknown): { effect: Effect; result: string } {
    const point = toPixels(parse(TOOLS.click.input, args), grid);
    if (!contains({ x: 0, y: 0, ...grid }, point)) throw new ToolRefusal('That point is off the screen');
    const element = elementAt(point);
    if (element?.field) state = point;
    const result = element?.field ? `The field "${element.label}" has the focus` : 'Clicked';
    return { effect: { kind: 'clicked', ...point, element: element?.label ?? null }, result };
  }

  return {
    awaitsTyping: () => typeof state === 'object',
    labelAt(args) {
      const point = TOOLS.click.input.safeParse(args).data;
      return point && elementAt(toPixels(point, grid))?.label;
    },
    act(tool, args) {
      const before = state;
      state = 'over';
      if (before === 'over' || (before !== 'fresh' && tool !== 'type_text')) throw new ToolRefusal('The step is over');
      if (tool === 'click') return click(args);
      if (tool === 'finish')
        return { effect: { kind: 'answered', ...parse(TOOLS.finish.input, args) }, result: 'Finished' };
      const at = before === 'fresh' ? null : before;
      return { effect: { kind: 'typed', ...parse(TOOLS.type_text.input, args), at }, result: 'Typed' };
    },
  };
}
