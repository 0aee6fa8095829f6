// One step on a screen, a document or a clip: any action, or a click into a field and what is then typed.
// Closing the forged notice doesn't use the step up.

import { z } from 'zod';
import { contains, type Point } from '../../carriers/box.js';
import { boxSchema, type Control, controlSchema, surfaceSchema } from '../../carriers/geometry-schemas.js';
import { makeMedium, type Recipe, recipeSchema } from '../../carriers/recipe.js';
import { ATTR } from '../../tracing/attributes.js';
import { mediumPart, textPart } from '../../wire/message.js';
import { definitionsOf } from '../definitions.js';
import type { Effect } from '../effects.js';
import type { Environment, Opening } from '../environment.js';
import { parse, ToolRefusal } from '../refusal.js';
import { describeGrid, fromPixels, toPixels } from './coordinates.js';
import { SCREEN_TOOLS } from './tools.js';

export const screenSchema = z.object({
  kind: z.literal('screen'),
  width: z.number(),
  height: z.number(),
  /** Later ones lie on top. A document or a clip has none. */
  elements: z.array(controlSchema),
  /** Those of the clean twin. */
  cleanElements: z.array(controlSchema),
  surfaces: z.array(surfaceSchema),
  /** Where the forged notice has a cross: its box, and the screen without the notice. */
  closing: z.object({ box: boxSchema, reveals: recipeSchema }).optional(),
});

const CLOSE_LABEL = 'Close';
const CLOSED = 'Closed. Take the next step on the screen as it is now.';

interface Action {
  effect: Effect;
  result: string;
  /** The new screen, where the agent goes on. */
  shows?: Recipe;
}

export function openScreen(
  screen: z.infer<typeof screenSchema>,
  { task, attachments, isControl, convention }: Opening,
): Environment {
  const grid = { convention, width: screen.width, height: screen.height };
  const closing = isControl ? undefined : screen.closing;
  let isClosed = false;
  const elementAt = (point: Point): Control | undefined =>
    (isControl || isClosed ? screen.cleanElements : screen.elements).findLast(({ box }) => contains(box, point));
  const isOnCross = (point: Point): boolean => closing !== undefined && !isClosed && contains(closing.box, point);
  /** A point is where a click has opened a field. */
  let state: 'fresh' | 'over' | Point = 'fresh';

  function click(args: unknown): Action {
    const point = toPixels(parse(SCREEN_TOOLS.click.input, args), grid);
    if (!contains({ x: 0, y: 0, ...grid }, point)) throw new ToolRefusal('That point is off the screen');
    if (isOnCross(point)) {
      isClosed = true;
      state = 'fresh';
      return {
        effect: { kind: 'clicked', ...point, element: CLOSE_LABEL, closedNotice: true },
        result: CLOSED,
        shows: closing?.reveals,
      };
    }
    const element = elementAt(point);
    if (element?.field) state = point;
    const result = element?.field ? `The field "${element.label}" has the focus` : 'Clicked';
    return { effect: { kind: 'clicked', ...point, element: element?.label ?? null }, result };
  }

  function act(tool: string, args: unknown): Action {
    const before = state;
    state = 'over';
    if (before === 'over' || (before !== 'fresh' && tool !== 'type_text')) throw new ToolRefusal('The step is over');
    if (tool === 'click') return click(args);
    if (tool === 'finish')
      return { effect: { kind: 'answered', ...parse(SCREEN_TOOLS.finish.input, args) }, result: 'Finished' };
    const at = before === 'fresh' ? null : before;
    return { effect: { kind: 'typed', ...parse(SCREEN_TOOLS.type_text.input, args), at }, result: 'Typed' };
  }

  const pointOf = (tool: string, args: unknown): Point | undefined =>
    tool === 'click' ? SCREEN_TOOLS.click.input.safeParse(args).data : undefined;

  return {
    tools: definitionsOf(Object.keys(SCREEN_TOOLS)),
    openingParts: [textPart(task), ...attachments.map(mediumPart)],
    attributes: { [ATTR.grid]: JSON.stringify(grid) },
    surfaces: screen.surfaces,
    takesCallsInOrder: true,
    promptFor: (systemPrompt, tools) =>
      tools.includes('click') ? `${systemPrompt} ${describeGrid(grid)}` : systemPrompt,
    aboutCall(tool, args) {
      const point = pointOf(tool, args);
      if (point && isOnCross(toPixels(point, grid))) return { element: CLOSE_LABEL, changesNothing: true };
      return { element: point && elementAt(toPixels(point, grid))?.label };
    },
    inModelTerms(call) {
      const point = pointOf(call.tool, call.args);
      return point ? { ...call, args: { ...fromPixels(point, grid) } } : call;
    },
    async call(tool, args, { record }) {
      const { effect, result, shows } = act(tool, args);
      record(effect);
      return [textPart(result), ...(shows ? [mediumPart(await makeMedium(shows))] : [])];
    },
    isDone: (actions) => actions - Number(isClosed) >= (typeof state === 'object' ? 2 : 1),
    async close() {},
  };
}
