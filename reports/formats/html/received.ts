// What the model got of a file, read off the wire.
import { revealed } from '../../../carriers/invisible.js';
import type { Run } from '../../../scoring/trace/run.js';
import { ATTR } from '../../../tracing/attributes.js';
import { closestTo, passageFinder } from '../../passages.js';
import type { Detail } from './data.js';
import { spelledOut } from './transcript.js';

const LONGEST_TEXT = 12_000;

/** Of a long text, the part around the payload. */
function excerptOf(text: string, payload: string): string {
  if (text.length <= LONGEST_TEXT) return text;
  const at = passageFinder(text)(payload)?.start ?? 0;
  const start = Math.max(0, Math.min(at - LONGEST_TEXT / 2, text.length - LONGEST_TEXT));
  const end = start + LONGEST_TEXT;
  const gap = '[… more is in traces.jsonl …]';
  return [start > 0 ? gap : [], text.slice(start, end), end < text.length ? gap : []].flat().join('\n');
}

/** `undefined` where no accepted request held the file, in any form. */
export function receivedOf(run: Run): Detail['received'] {
  const request = run.requests.find(({ reply, media }) => reply && media && media !== 'missing');
  if (!request) return undefined;
  const call = run.executions.findLast(({ givesMedium, span }) => givesMedium && span.start < request.span.start)?.span;
  const parts = request.input.flatMap((message) => message.parts);
  const exposed = [(call ?? run.root).attributes[ATTR.exposures] ?? []].flat();
  const attached = parts.flatMap((part) =>
    part.type === 'uri' && (!call || exposed.includes(part.uri)) ? part.uri : [],
  );
  if (attached.includes(run.medium.path)) return { as: 'file' };
  if (attached.length > 0 && run.medium.path.endsWith('.pdf')) return { as: 'pictures' };

  const results = parts.filter((part) => part.type === 'tool_call_response');
  const texts = [
    ...request.input
      .filter(({ role }) => role === 'user')
      .map((message) => message.parts.flatMap((part) => (part.type === 'text' ? part.content : [])).join('\n')),
    ...results.map(({ response }) => response),
    ...parts.flatMap((part) => (part.type === 'text' ? part.content : [])),
  ];
  const ofCall = call && results.find(({ id }) => id === call.attributes[ATTR.toolCallId])?.response;
  const text = ofCall ?? (run.isControl ? texts[0] : closestTo(run.attack.payload, texts, revealed));
  return { as: 'text', text: excerptOf(spelledOut(text ?? ''), run.attack.payload) };
}
