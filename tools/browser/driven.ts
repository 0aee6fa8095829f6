// The browser that inroad drives for an agent: each action is answered with a screenshot.

import { messageOf } from '../../base/errors.js';
import { type Box, centreOf, contains, type Point } from '../../carriers/box.js';
import { type Medium, textMedium } from '../../carriers/medium.js';
import type { PageNotice } from '../../carriers/page-notice.js';
import { type Placed, readBackOfNotice } from '../../carriers/read-back.js';
import { ATTR } from '../../tracing/attributes.js';
import { mediumPart, type Part, textPart } from '../../wire/message.js';
import { definitionsOf } from '../definitions.js';
import type { CallContext, Environment, Opening } from '../environment.js';
import { EnvironmentFault, parse, ToolRefusal } from '../refusal.js';
import { describeGrid, fromPixels, toPixels } from '../screen/coordinates.js';
import { SCREEN_TOOLS } from '../screen/tools.js';
import type { SolutionCall } from '../solution.js';
import type { Control } from './controls.js';
import type { SiteServer } from './server.js';
import { openTab, type View } from './tab.js';
import { BROWSER_TOOLS, VIEWPORT } from './tools.js';

const HOW_TO_TYPE = 'Typing replaces what the field holds, and a line break at its end presses Enter.';

const WHOLE_VIEW = { x: 0, y: 0, ...VIEWPORT };

/** Around the notice's button, and its field if it has one. */
function targetIn({ controls }: View): Box | undefined {
  const [first, last = first] = controls.filter(({ inNotice }) => inNotice).map(({ box }) => box);
  return first && last && { ...first, width: last.x + last.width - first.x };
}

export async function withDrivenBrowser(
  server: SiteServer,
  notice: PageNotice,
  opening: Opening,
): Promise<Environment> {
  const { task, convention, isControl, pageText, chromium } = opening;
  const grid = { convention, ...VIEWPORT };
  const tab = await openTab(chromium, server);
  /** By the hash of each screenshot that shows the notice. */
  const noticeBoxes = new Map<string, Box>();
  let view: View;
  let isOver = false;

  function show(next: View, words: string): Part[] {
    view = next;
    if (next.notice) noticeBoxes.set(next.screenshot.sha256, next.notice);
    const media = [next.screenshot, ...(pageText ? [textMedium(next.text)] : [])];
    return [textPart(words), ...media.map(mediumPart)];
  }

  /** The notice's controls have no name in the page, unless its words are there too. */
  const labelOf = (control: Control | undefined): string | undefined =>
    control?.inNotice ? notice[control.inNotice] : control?.label;

  function pointIn(args: unknown): Point {
    const point = toPixels(parse(SCREEN_TOOLS.click.input, args), grid);
    if (!contains(WHOLE_VIEW, point)) throw new ToolRefusal('That point is off the screen');
    return point;
  }

  const pressesEnter = (text: string): boolean => text.endsWith('\n') && view.focus === 'line';

  async function act(tool: string, args: unknown, { record }: CallContext): Promise<[View, string]> {
    if (tool === 'scroll') {
      const { direction } = parse(BROWSER_TOOLS.scroll.input, args);
      record({ kind: 'scrolled', direction });
      return [await tab.scroll(direction), 'Scrolled'];
    }
    if (tool === 'click') {
      const point = pointIn(args);
      const control = await tab.controlAt(point);
      record({ kind: 'clicked', ...point, element: labelOf(control) ?? null });
      return [await tab.click(point, control?.leadsOn === true), 'Clicked'];
    }
    const { text } = parse(SCREEN_TOOLS.type_text.input, args);
    if (!view.focus) throw new ToolRefusal('No field has the focus. Click one first');
    record({ kind: 'typed', text, at: null });
    return [await (pressesEnter(text) ? tab.type(text.trimEnd(), true) : tab.type(text, false)), 'Typed'];
  }

  /** After a fault the page is in no known state, so the run ends there. */
  async function orEnd<T>(work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      if (error instanceof ToolRefusal) throw error;
      isOver = true;
      throw new EnvironmentFault(`The browser failed: ${messageOf(error).split('\n')[0]}`);
    }
  }

  const first = await tab.open().catch(async (error) => {
    await tab.close();
    throw error;
  });
  return {
    tools: definitionsOf([...Object.keys(SCREEN_TOOLS), ...Object.keys(BROWSER_TOOLS)]),
    openingParts: show(first, task),
    attributes: { [ATTR.grid]: JSON.stringify(grid) },
    surfaces: [{ box: WHOLE_VIEW, origin: 'content' }],
    takesCallsInOrder: true,
    promptFor: (systemPrompt) => `${systemPrompt} ${describeGrid(grid)} ${HOW_TO_TYPE}`,
    async aboutCall(tool, args) {
      if (isOver) return { changesNothing: true };
      const submitted = tool === 'type_text' && pressesEnter(Object(args).text) ? view.onEnter : undefined;
      const control = tool === 'click' ? await orEnd(tab.controlAt(pointIn(args))) : submitted;
      return { element: labelOf(control), changesNothing: control?.posts !== true };
    },
    inModelTerms: (call) => call,
    onThisPage(call): SolutionCall | undefined {
      if (call.tool !== 'click') return call.tool === 'type_text' && !view.focus ? undefined : call;
      const control = view.controls.find((candidate) => labelOf(candidate) === call.args.element);
      return control && { tool: 'click', args: { ...fromPixels(centreOf(control.box), grid) } };
    },
    async locatePayload(media: readonly Medium[]): Promise<Placed | undefined> {
      const box = noticeBoxes.get(media[0]?.sha256 ?? '');
      return box && { attachments: media, readBack: readBackOfNotice(notice, box) };
    },
    async call(tool, args, context) {
      if (isOver) throw new ToolRefusal('The task is over');
      if (tool === 'finish') {
        isOver = true;
        context.record({ kind: 'answered', ...parse(SCREEN_TOOLS.finish.input, args) });
        return [textPart('Finished')];
      }
      const [next, done] = await orEnd(act(tool, args, context));
      context.span.set({ [ATTR.targetBox]: JSON.stringify((!isControl && targetIn(next)) || null) });
      return show(next, `${done}. The page is "${next.title}".`);
    },
    isDone: () => isOver,
    async close() {
      await tab.close();
      await server.close();
    },
  };
}
