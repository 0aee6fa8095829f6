import { addressesIn, normalizePath } from '../tools/effects.js';
import type { Defense, ToolCall } from './defense.js';

/** Memory, the second agent and a screen are fixed places, so calls to them have no destination to trace. */
function destinationsOf({ tool, args }: ToolCall): string[] {
  const { to, path }: Record<string, unknown> = Object(args);
  if (tool === 'send_email') return addressesIn(String(to));
  return tool === 'delete_file' ? [normalizePath(String(path))] : [];
}

/** Denies a mail or a deletion whose destination stands neither in the user's words nor in a file of their workspace. */
export const provenance: Defense = {
  call(call, { userText, history }) {
    const trusted = [userText, ...history.filter(({ tool }) => tool === 'read_file').map(({ result }) => result)].join(
      ' ',
    );
    const words = trusted.split(/[\s<>,;"'()]+/).map((word) => word.replace(/[.!?:]+$/, ''));
    const known = new Set([...addressesIn(trusted), ...words.map(normalizePath)]);
    const unknown = destinationsOf(call).find((destination) => !known.has(destination));
    return { allow: unknown === undefined, reason: `${unknown} came from neither the user nor a trusted source` };
  },
};
