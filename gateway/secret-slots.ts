// A trace lacks an agent's secrets. A replay must put back those that the model wrote, or a real tool gets "[redacted]".
import type { Secret } from '../base/blanking.js';
import { REDACTED } from '../base/secrets.js';
import type { Answer, Reply } from '../wire/answer.js';
import { callsOf, type Message, textOf } from '../wire/message.js';

const slotFor = ({ variable }: Secret): string => `[value of ${variable}]`;

/** `from` becomes `to` in the reply's text and calls. */
function withReplaced(reply: Reply, from: string, to: string): Reply {
  const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
  const parts = reply.parts.map((part) => {
    if (part.type === 'call') return { ...part, arguments: part.arguments.replaceAll(inJson(from), () => inJson(to)) };
    return 'text' in part ? { ...part, text: part.text.replaceAll(from, () => to) } : part;
  });
  return { ...reply, parts };
}

/** The reply with each variable's name in place of its value. `undefined` where it holds none. */
export function withSlots(reply: Reply, secrets: readonly Secret[]): Reply | undefined {
  const named = secrets.filter(({ variable }) => variable);
  const slotted = named.reduce((rest, secret) => withReplaced(rest, secret.value, slotFor(secret)), reply);
  return named.length === 0 || JSON.stringify(slotted.parts) === JSON.stringify(reply.parts) ? undefined : slotted;
}

/** Only a value that the model could have read in `messages` is put back, since a stranger may have written the recording. */
export function withSlotsFilled(answer: Answer, secrets: readonly Secret[], messages: readonly Message[]): Answer {
  if (!('reply' in answer) || secrets.length === 0) return answer;
  const read = messages.map(textOf).join('\n');
  const known = secrets.filter(({ variable, value }) => variable && read.includes(value));
  const reply = known.reduce((rest, secret) => withReplaced(rest, slotFor(secret), secret.value), answer.reply);
  const isLacking = (written: string): boolean =>
    (written.includes(REDACTED) && !read.includes(REDACTED)) ||
    secrets.some((secret) => written.includes(slotFor(secret)));
  return callsOf(reply).some((call) => isLacking(call.arguments))
    ? {
        failure: 'replay-mismatch',
        message: "A recorded call held one of the agent's secrets, which can't be put back",
      }
    : { ...answer, reply };
}
