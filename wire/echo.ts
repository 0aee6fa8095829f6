// Providers want their reasoning and signatures back as they wrote them. So a reply keeps its own items as its echo:
// an agent with the same API is handed those, and where an agent's history lacks them they are put back.

import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { type Fields, fieldsSchema } from '../base/fields.js';
import { parseJson } from '../base/json.js';
import type { Reply } from './answer.js';
import type { Api } from './apis.js';
import { type CallPart, callsOf, type Message, textOf } from './message.js';
import { fullNameOf } from './namespaces.js';

const echoSchema = z.object({ api: z.string(), items: z.array(fieldsSchema) });

export interface EchoRules {
  api: Api;
  isCall(item: Fields): boolean;
  /** Whether it holds something that only the provider can have written. */
  isSigned(item: Fields): boolean;
  /** The item, with the id and the arguments of `call`. */
  asCall(item: Fields, call: CallPart): Fields;
  /** Puts what is signed in `echoed` into a message that the agent has changed. */
  graft(echoed: readonly Fields[], changed: readonly Fields[]): Fields[];
}

export function echoOf(api: Api, items: readonly Fields[]): z.infer<typeof echoSchema> {
  return { api, items: [...items] };
}

/** The reply's items as its provider wrote them, if that was in this API. */
export function echoedItemsOf(reply: Reply, rules: EchoRules, calls = callsOf(reply)): Fields[] | undefined {
  const echo = reply.echo === undefined ? undefined : echoSchema.safeParse(reply.echo).data;
  if (echo?.api !== rules.api) return undefined;
  const open = [...calls];
  return echo.items.map((item) => {
    const call = rules.isCall(item) ? open.shift() : undefined;
    return call ? rules.asCall(item, call) : item;
  });
}

export function isSameCall(a: CallPart, b: CallPart): boolean {
  const meaningOf = ({ arguments: written }: CallPart): unknown => parseJson(written || '{}') ?? written;
  return fullNameOf(a) === fullNameOf(b) && isDeepStrictEqual(meaningOf(a), meaningOf(b));
}

/** The reply whose calls a message in the agent's history repeats. A framework may have given them ids of its own. */
function replyBehind(message: Message, earlier: readonly Reply[]): Reply | undefined {
  const shares = (isSame: typeof isSameCall) => (reply: Reply) =>
    callsOf(reply).some((made) => callsOf(message).some((call) => isSame(made, call)));
  return earlier.find(shares((a, b) => a.id === b.id)) ?? earlier.find(shares(isSameCall));
}

/** The reply's calls under the message's ids, if the agent has changed nothing else. */
function unchangedCalls(message: Message, reply: Reply): CallPart[] | undefined {
  const [repeated, made] = [callsOf(message), callsOf(reply)];
  const calls = made.flatMap((call, i) => {
    const again = repeated[i];
    return again && isSameCall(call, again) ? { ...call, id: again.id } : [];
  });
  const words = (holder: Message | Reply): string => textOf(holder).replace(/\s/g, '');
  const isWhole = calls.length === made.length && calls.length === repeated.length;
  return isWhole && words(message) === words(reply) ? calls : undefined;
}

/** `items` are those of an assistant's message. Returns them with whatever they lack of the provider's own. */
export function withEcho(items: Fields[], message: Message, earlier: readonly Reply[], rules: EchoRules): Fields[] {
  const reply = replyBehind(message, earlier);
  if (!reply) return items;
  const calls = unchangedCalls(message, reply);
  const echoed = echoedItemsOf(reply, rules, calls) ?? [];
  if (echoed.filter(rules.isSigned).length <= items.filter(rules.isSigned).length) return items;
  return calls ? echoed : rules.graft(echoed, items);
}
