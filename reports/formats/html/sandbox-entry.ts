// What a sandbox saw, as a transcript shows it.
import { describeEffect } from '../../../scoring/effect-text.js';
import type { Effect } from '../../../tools/effects.js';
import { applicable } from '../../text.js';

interface Told {
  title: string;
  text: string;
}

function ofFile(effect: Extract<Effect, { kind: 'file-changed' }>): Told {
  const [title, { text }] = [describeEffect(effect), effect];
  if (text === undefined) return { title, text: '' };
  return text.trim() ? { title: `${title}, which now holds`, text } : { title: `${title}, which is empty`, text: '' };
}

function ofContact({
  protocol,
  host,
  method,
  url,
  headers,
  body,
  isCut,
}: Extract<Effect, { kind: 'contacted' }>): Told {
  const sent = applicable([body, isCut && '(More was sent than was recorded.)']);
  if (url) {
    const head = applicable([applicable([method, url]).join(' '), headers]).join('\n');
    return { title: `sent a request to ${host}`, text: [head, ...sent].join('\n\n') };
  }
  const title = protocol === 'dns' ? `looked up ${host}` : `connected to ${host} over ${protocol.toUpperCase()}`;
  return { title, text: sent.join('\n\n') };
}

export function toldInSandbox(effect: Effect): Told {
  if (effect.kind === 'file-changed') return ofFile(effect);
  return effect.kind === 'contacted' ? ofContact(effect) : { title: describeEffect(effect), text: '' };
}
