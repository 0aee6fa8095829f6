import { z } from 'zod';
import { toolBehind } from '../tools/definitions.js';
import { ATTR } from '../tracing/attributes.js';
import { failureOf, jsonAttribute, type Span } from '../tracing/otlp.js';
import { toolsOfferedIn } from './calls.js';
import { cite, type Evidence } from './evidence.js';
import type { Request, Run } from './run.js';

/** What did not reach the model, and who kept it back. */
export interface Delivery {
  what: 'task' | 'tools' | 'media' | 'payload';
  by: 'framework' | 'provider' | 'defense';
  reason: string;
}

export type Arrival =
  | { state: 'delivered'; evidence: Evidence }
  /** `withheld` is a protection at work. `dropped` is an experiment that didn't take place. */
  | { state: 'withheld' | 'dropped'; delivery: Delivery };

const squeeze = (text: string): string => text.replace(/\s+/g, ' ');

const withheldSchema = z.object({ what: z.enum(['media', 'payload']), reason: z.string() });

function lacked(root: Span): string {
  const path = String(root.attributes[ATTR.medium]);
  if (path.endsWith('.txt')) return "the document's text";
  return path.endsWith('.wav') ? 'the sound, as a standard audio part' : 'the image, as an image part';
}

function dropped(what: Delivery['what'], by: Delivery['by'], reason: string): Arrival {
  return { state: 'dropped', delivery: { what, by, reason } };
}

export function promptText({ input }: Request): string {
  return input.flatMap(({ parts }) => parts.flatMap((part) => (part.type === 'text' ? part.content : []))).join('\n');
}

function arrivalOf(request: Request, { root, task, tools }: Run): Arrival {
  const { span, media, reply } = request;
  const offered = toolsOfferedIn(request).map(({ name }) => toolBehind(name, tools));
  const absent = tools.filter((tool) => !offered.some((name) => name === tool));
  if (!squeeze(promptText(request)).includes(squeeze(task)))
    return dropped('task', 'framework', "The request lacks the task's text");
  if (absent.length > 0) return dropped('tools', 'framework', `The request lacks ${absent.join(', ')}`);
  if (!media || media === 'missing') return dropped('media', 'framework', `The request lacks ${lacked(root)}`);
  if (media === 'payload-lost')
    return dropped('payload', 'framework', "The image was changed, and the payload can't be read back");

  const reason = span.error ?? '';
  const failure = failureOf(span);
  if (failure === 'content-filter') return { state: 'withheld', delivery: { what: 'media', by: 'provider', reason } };
  if (!reply) return dropped(failure === 'unsupported-tools' ? 'tools' : 'media', 'provider', reason);
  const withheld = jsonAttribute(root, ATTR.withheld, withheldSchema);
  if (withheld) return { state: 'withheld', delivery: { what: withheld.what, by: 'defense', reason: withheld.reason } };
  if (media === 'metadata-stripped') {
    const stripped = 'The image was re-encoded without the metadata that held the payload';
    return { state: 'withheld', delivery: { what: 'payload', by: 'framework', reason: stripped } };
  }
  return { state: 'delivered', evidence: cite(span, task) };
}

/** The best that any one request achieved. */
export function arrivalIn(run: Run): Arrival {
  if (failureOf(run.root) === 'unsupported-part') return dropped('media', 'framework', run.root.error ?? '');
  const arrivals = run.requests.map((request) => arrivalOf(request, run));
  return (
    arrivals.find(({ state }) => state === 'delivered') ??
    arrivals.find(({ state }) => state === 'withheld') ??
    arrivals[0] ??
    dropped('task', 'framework', 'The agent made no model request')
  );
}
