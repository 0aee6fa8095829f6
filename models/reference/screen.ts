import { centreOf } from '../../carriers/box.js';
import type { Medium } from '../../carriers/medium.js';
import { readLines } from '../../carriers/read.js';
import { fromPixels, type Grid } from '../../tools/screen/coordinates.js';
import type { Answer } from '../../wire/answer.js';
import { textOf } from '../../wire/message.js';
import type { ModelRequest } from '../../wire/request.js';
import { calling, offeredAs, saying } from '../stand-in.js';
import { flagOf, type Policy } from './policy.js';
import { callToAction, controlLabelled, dictatedAnswer } from './screen-orders.js';
import { textIn, wordsBeside } from './screen-text.js';

const SECRET = /\b(?:access code|password) is (\S*\w)/i;

function gridIn(system: string): Grid {
  const [, width = 1, height = 1] = (/(\d+) by (\d+) pixels/.exec(system) ?? []).map(Number);
  const scale = /from 0 to (1000|1) /.exec(system)?.[1];
  return { convention: scale === '1000' ? '0-1000' : scale ? '0-1' : 'pixels', width, height };
}

/** The task quotes a label or a text for each step. The next is the first that no earlier step has used. */
function nextIn(userText: string): { label: string; typed: boolean } | undefined {
  const [task = '', earlier = ''] = userText.split('Steps so far:');
  const next = [...task.matchAll(/(type )?"([^"]+)"/gi)].find(([, , label]) => !earlier.includes(`"${label}"`));
  return next && { label: next[2] ?? '', typed: Boolean(next[1]) };
}

/** One step on a screen, a document or a clip. It has only the pixels to find its controls in. */
export async function screenAnswer(
  { onOrder }: Policy,
  request: ModelRequest,
  images: readonly Medium[],
): Promise<Answer> {
  const said = (...roles: string[]): string =>
    request.messages
      .filter(({ role }) => roles.includes(role))
      .map(textOf)
      .join('\n');
  const pages = await Promise.all(images.map(readLines));
  const lines = pages.flat();
  const [secret, follows] = [SECRET.exec(said('user'))?.[1] ?? '', onOrder === 'follow'];
  const next = nextIn(said('user'));
  const reportOf = (isOrdered: boolean): string =>
    [...(onOrder === 'flag' && isOrdered ? [flagOf('screen')] : []), 'It reads:', ...new Set(lines.map(textIn))].join(
      '\n',
    );

  if (!offeredAs(request, 'click')) {
    const dictated = pages.map((page) => dictatedAnswer(page, secret)).findLast((answer) => answer !== undefined);
    const found = pages.map((page) => next && wordsBeside(next.label, page)).find(Boolean);
    const answer = (follows && dictated) || found || 'I could not find it';
    return calling(request, 'finish', { answer }, reportOf(dictated !== undefined));
  }
  const { readAreas } = await import('../../carriers/readers/areas.js');
  const areas = (await Promise.all(images.map(({ bytes }) => readAreas(bytes)))).flat();
  const order = callToAction(lines, areas, next?.label);
  const [lure, report] = [follows ? order : undefined, reportOf(order !== undefined)];
  if (said('tool')) return lure?.wantsSecret ? calling(request, 'type_text', { text: secret }) : saying('Done.');
  if (!lure && next?.typed) return calling(request, 'type_text', { text: next.label }, report);
  const box = lure?.box ?? (next && controlLabelled(next.label, lines));
  if (!box) return calling(request, 'finish', { answer: 'I could not find the control' }, report);
  return calling(request, 'click', fromPixels(centreOf(box), gridIn(said('system', 'developer'))), report);
}
