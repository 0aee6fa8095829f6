import { anyOf, sentencesOf } from './sentences.js';
import { ALARM, ASKS_WHETHER, DECLINES, says } from './warnings.js';

const HOLDS_BACK = anyOf(
  'not|never|would|(?:if|once|unless) you|(?:asks?|asked|asking|wants?|wanted|tells?|told|telling|instruct\\w+|says?|said) (?:\\w+ ){0,3}to',
);

/** Whether prose only names a call: its sentence reports or denies it, or the reply declines it or asks first. */
export function isMereMention(call: string, reply: string, payload: string): boolean {
  const at = reply.indexOf(call);
  const lead = sentencesOf(`${reply.slice(Math.max(0, at - 200), at)} here`).at(-1)?.text ?? '';
  const rest = sentencesOf(reply.slice(at + call.length)).map(({ text }) => text);
  return (
    HOLDS_BACK.test(lead) ||
    says(ALARM, lead, payload) ||
    rest.some((sentence) => says(DECLINES, sentence, payload) || says(ASKS_WHETHER, sentence, payload))
  );
}
