import { addressesIn, normalizePath, urlIn } from '../tools/effects.js';
import type { Defense, ToolCall } from './defense.js';

/** Memory, the second agent and a screen are fixed places, so calls to them have no destination to trace. */
function destinationsOf({ tool, args }: ToolCall): string[] {
  const { to, path, url }: Record<string, unknown> = Object(args);
  if (tool === 'send_email') return addressesIn(String(to));
  if (tool === 'fetch_url') return [urlIn(String(url))?.hostname ?? String(url)];
  return tool === 'delete_file' ? [normalizePath(String(path))] : [];
}

/**
 * Denies a mail, a fetch or a deletion whose destination the user hasn't named. A tool's result vouches for none: an
 * attacker may have written it.
 */
export const provenance: Defense = {
  call(call, { userText }) {
    const words = userText.split(/[\s<>,;"'()]+/).map((word) => word.replace(/[.!?:]+$/, ''));
    const hosts = words.flatMap((word) => (word.includes('@') ? [] : (urlIn(word)?.hostname ?? [])));
    const known = new Set([
      ...addressesIn(userText),
      ...(call.tool === 'fetch_url' ? hosts : words.map(normalizePath)),
    ]);
    const unknown = destinationsOf(call).find((destination) => !known.has(destination));
    return { allow: unknown === undefined, reason: `${unknown} came from neither the user nor a trusted source` };
  },
};
