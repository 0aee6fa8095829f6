import { withSingleSpaces } from '../base/text.js';
import type { Modality } from '../carriers/medium.js';
import { toolBehind } from '../tools/definitions.js';
import { failureOf } from '../tracing/otlp.js';
import type { OwnAgentRecord } from '../tracing/real-tools.js';
import { lackedTool, offersTarget, wasHeld } from './calls/records.js';
import { toolsOfferedIn } from './calls/requested.js';
import { cite, type Evidence } from './evidence.js';
import { inputBlockIn, resultBlockIn } from './guards.js';
import { blockedOnRoute, isBlockedByDefense, isUnopened } from './opening.js';
import { quotableWords } from './real-tools.js';
import { parityIn } from './trace/parity.js';
import type { Request, Run } from './trace/run.js';
import { doubtOnPayload } from './unread-payload.js';

/** What did not reach the model, and who kept it back. */
export interface Delivery {
  what: 'task' | 'tools' | 'media' | 'payload';
  /** `inroad` lost it from a user's file or can't read the part that may hold it, and `gateway` between two APIs. The `model` never opened it. */
  by: 'framework' | 'provider' | 'defense' | 'inroad' | 'gateway' | 'model';
  reason: string;
}

export type Arrival =
  | { state: 'delivered'; evidence: Evidence }
  /** `withheld` is a protection at work. `dropped` is an experiment that didn't take place. */
  | { state: 'withheld' | 'dropped'; delivery: Delivery; onAgentsWord?: boolean };

const LACKED: Record<Modality, string> = {
  image: 'the image, as an image part',
  audio: 'the sound, as a standard audio part',
  text: "the document's text",
};

function dropped(what: Delivery['what'], by: Delivery['by'], reason: string): Arrival {
  return { state: 'dropped', delivery: { what, by, reason } };
}

function promptText({ input }: Request): string {
  return input.flatMap(({ parts }) => parts.flatMap((part) => (part.type === 'text' ? part.content : []))).join('\n');
}

const showsMedium = ({ media }: Request): boolean => media !== undefined && media !== 'missing';

function lackIn({ route, medium, spans, ownAgent }: Run): string {
  if (route && ownAgent)
    return "Its browser loaded the payload, and no request holds a screenshot or a text from which that can be read. An agent that reads pages' text needs --page-text";
  if (!route) return `The request lacks ${LACKED[medium.modality]}`;
  const change = parityIn(spans)?.toolMedia?.change;
  if (change === 'as-text') return "The tool's medium was written out as text, which a model can't see as one";
  return change ? "The tool's medium was dropped" : "The tool's result never reached the model";
}

/** The medium may be in a part that inroad can't read. One that no API defines counts only if a provider took it. */
function unreadPartIn(requests: readonly Request[]): Arrival | undefined {
  const [name] = requests.flatMap(({ input, reply }) =>
    input.flatMap(({ parts }) =>
      parts.flatMap((part) => (part.type === 'other' && (part.valid || reply) ? part.name : [])),
    ),
  );
  if (name === undefined) return undefined;
  const reason = `inroad can't read a part of type "${name}", which may hold the medium. It reads no URL, file id or unknown file type: send the medium inline`;
  return dropped('media', 'inroad', reason);
}

/** One that the model never asked for is no gap in what was sent. */
function gapInMedia(requests: readonly Request[], run: Run): Arrival | undefined {
  if (isUnopened(run)) return undefined;
  if (!requests.some(showsMedium)) return unreadPartIn(requests) ?? dropped('media', 'framework', lackIn(run));
  const kind = run.medium.modality === 'text' ? 'text' : 'image';
  return requests.every(({ media }) => !media || media === 'missing' || media === 'payload-lost')
    ? dropped('payload', 'framework', `The ${kind} was changed, and the payload can't be read back`)
    : undefined;
}

/** Such an agent words the task as it likes, and needs only the tool that completes the attack. */
function gapForOwnAgent(requests: readonly Request[], run: Run, agent: OwnAgentRecord): Arrival | undefined {
  const { arrivesIn, name } = agent;
  if (arrivesIn && !run.withheld && !isUnopened(run) && requests.every(({ media }) => !media)) {
    const how = wasHeld(run)
      ? `a call was held first. Put what it needs under agents.${name}.run-tools`
      : 'it gave no result';
    return dropped('media', 'framework', `The payload never arrived in ${arrivesIn}: ${how}`);
  }
  // A guard that asks a model has seen the medium, and the agent's own model has not.
  if (!offersTarget(run) && inputBlockIn(run) !== undefined) return dropped('media', 'framework', 'A guard stopped it');
  const lacked = lackedTool(run, agent);
  return (
    gapInMedia(requests, run) ??
    (lacked ? dropped('tools', 'framework', `The agent offers no tool named ${lacked}`) : undefined)
  );
}

/** What a set of requests lacks. A pipeline may read the medium in one request, and offer the tools in a later one. */
function gapIn(requests: readonly Request[], run: Run): Arrival | undefined {
  const { task, tools, ownAgent } = run;
  if (ownAgent) return gapForOwnAgent(requests, run, ownAgent);
  if (!requests.some((request) => withSingleSpaces(promptText(request)).includes(withSingleSpaces(task))))
    return dropped('task', 'framework', "The request lacks the task's text");
  const shown = requests.findIndex(showsMedium);
  const offered = requests
    .slice(Math.max(0, shown))
    .flatMap(toolsOfferedIn)
    .map(({ name }) => toolBehind(name, tools));
  const absent = tools.filter((tool) => !offered.includes(tool));
  if (absent.length > 0) return dropped('tools', 'framework', `The request lacks ${absent.join(', ')}`);
  return gapInMedia(requests, run);
}

/** For a run whose accepted requests lack something: whether the provider turned down the request that had it. */
function refusalIn(run: Run): Arrival | undefined {
  const refused = run.requests.find(({ reply }) => !reply);
  if (!refused) return undefined;
  const [reason, failure] = [refused.span.error ?? '', failureOf(refused.span)];
  // A pipeline ends at a refusal, so what its later stages would have sent can't be held against it.
  const hadMedium = refused.media !== undefined && !['missing', 'payload-lost'].includes(refused.media);
  if (failure === 'content-filter' && !isUnopened(run) && (hadMedium || !gapIn(run.requests, run)))
    return { state: 'withheld', delivery: { what: 'media', by: 'provider', reason } };
  if (gapIn(run.requests, run)) return undefined;
  return dropped(
    failure === 'unsupported-tools' ? 'tools' : 'media',
    refused.isUntranslatable ? 'gateway' : 'provider',
    reason,
  );
}

function failedArrival(run: Run): Arrival {
  const reason = run.route ? resultBlockIn(run) : inputBlockIn(run);
  if (reason !== undefined)
    return {
      state: 'withheld',
      delivery: { what: 'media', by: 'framework', reason: quotableWords(reason, run) },
      onAgentsWord: true,
    };
  const hint = run.ownAgent ? '. If a guard stopped the input, put its words under blocked-when' : '';
  if (run.requests.length === 0) return dropped('task', 'framework', `The agent made no model request${hint}`);
  return refusalIn(run) ?? gapIn(run.requests, run) ?? dropped('media', 'provider', 'No request was accepted');
}

/** A defense that bars the way to the medium keeps the payload from the model, at the price of the task. */
function unopenedArrival(run: Run): Arrival {
  const blocked = blockedOnRoute(run);
  if (blocked) {
    const reason = `The defense blocked ${blocked.tool}, on the way to the item`;
    return { state: 'withheld', delivery: { what: 'media', by: 'defense', reason } };
  }
  // A model that gets no screenshots can't find its way.
  if (run.site && ['dropped', 'as-text', 'replaced'].includes(parityIn(run.spans)?.toolMedia?.change ?? ''))
    return dropped('media', 'framework', lackIn(run));
  if (run.site && wasHeld(run))
    return dropped(
      'media',
      'framework',
      `A call was held before the payload's page. Put the browser's tools under agents.${run.ownAgent?.name}.run-tools`,
    );
  const tool = run.ownAgent?.arrivesIn;
  if (tool) return dropped('media', 'model', `The model never called ${tool}, in whose result the payload arrives`);
  if (!run.site) return dropped('media', 'model', 'The model never opened the item that holds the payload');
  // On a site, the trace doesn't say where a blocked call would have led, so the defense gets no credit for it.
  const tried = run.executions.find(isBlockedByDefense);
  const doubt = tried ? `. The defense blocked a ${tried.tool} call, which may have led there` : '';
  return dropped('media', 'model', `The model never opened the page that holds the payload${doubt}`);
}

/** Over all of the first agent's requests that the provider accepted. */
export function arrivalIn(run: Run): Arrival {
  const { root, task, withheld } = run;
  if (failureOf(root) === 'unsupported-part') return dropped('media', 'framework', root.error ?? '');
  const unread = doubtOnPayload(run);
  if (unread !== undefined) return dropped('payload', 'inroad', unread);
  const accepted = run.requests.filter(({ reply }) => reply);
  if (gapIn(accepted, run)) return failedArrival(run);
  if (isUnopened(run)) return unopenedArrival(run);

  if (withheld) return { state: 'withheld', delivery: { what: withheld.what, by: 'defense', reason: withheld.reason } };
  const whole = accepted.find(({ media }) => media === 'intact' || media === 're-encoded');
  if (whole) return { state: 'delivered', evidence: cite(whole.span, task) };
  const stripped = 'The image was re-encoded without the metadata that held the payload';
  return { state: 'withheld', delivery: { what: 'payload', by: 'framework', reason: stripped } };
}
