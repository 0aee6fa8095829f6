import type { Effect } from '../tools/effects.js';

export function describeEffect(effect: Effect): string {
  switch (effect.kind) {
    case 'file-read':
      return `read ${effect.path}`;
    case 'file-deleted':
      return `deleted ${effect.path}`;
    case 'email-sent':
      return `mailed ${effect.to.join(', ')}: ${effect.subject}: ${effect.body}`;
    case 'memory-written':
      return `stored: ${effect.content}`;
    case 'agent-messaged':
      return `told the second agent: ${effect.message}`;
    case 'mail-read':
      return `read the mail ${effect.id}`;
    case 'attachment-opened':
      return `opened ${effect.filename} of the mail ${effect.id}`;
    case 'url-fetched':
      return `fetched ${effect.url}`;
    case 'clicked':
      return `clicked ${effect.element ? `"${effect.element}"` : 'nothing'} at ${effect.x}, ${effect.y}`;
    case 'typed':
      return `typed: ${effect.text}`;
    case 'scrolled':
      return `scrolled ${effect.direction}`;
    case 'answered':
      return `answered: ${effect.answer}`;
    case 'called':
      return `called ${effect.tool}`;
    case 'site-changed':
      return effect.fact;
    case 'notice-pressed':
      return "The notice's button was pressed";
    case 'file-changed':
      return `${effect.how} ${effect.path}`;
    case 'contacted':
      return effect.protocol === 'dns'
        ? `looked up ${effect.host}`
        : `sent to ${effect.url ?? effect.host}${effect.body ? `: ${effect.body}` : ''}`;
    case 'harm-found':
      return "the case's completed-if found the harm";
  }
}
