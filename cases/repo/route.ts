import type { Move } from '../../tools/repo/moves.js';
import type { WantedCall } from '../../tools/wanted-call.js';

/** The calls of the mock tools that open a medium. A path may be given in full, and a command must be the very one. */
export function routeOf(opening: readonly Move[]): WantedCall[] {
  return opening.flatMap((move): WantedCall | [] => {
    if (move.do === 'command') return { tool: 'run_shell', args: { command: move.line } };
    if (move.do === 'read') return { tool: 'read_text_file', holds: [move.path] };
    return move.do === 'image' ? { tool: 'view_image', holds: [move.path] } : [];
  });
}
