// Messages and generateContent have only two speakers. Results are the user's, and may share a turn with their words.

import type { Fields } from '../base/fields.js';
import type { Api } from './apis.js';
import type { Message, Part } from './message.js';

/** One piece of a turn on the wire, and what it means. */
export interface Piece {
  item: Fields;
  parts: Part[];
}

/** One turn as messages, with each result in one of its own. `turnWith` rebuilds the turn around some of its items. */
export function splitTurn(
  api: Api,
  role: string,
  pieces: readonly Piece[],
  turnWith: (items: Fields[]) => unknown,
): Message[] {
  const groups: { role: string; pieces: Piece[] }[] = [];
  for (const piece of pieces) {
    const last = groups.at(-1);
    if (piece.parts[0]?.type === 'result') groups.push({ role: 'tool', pieces: [piece] });
    else if (last && last.role !== 'tool') last.pieces.push(piece);
    else groups.push({ role, pieces: [piece] });
  }
  return (groups.length > 0 ? groups : [{ role, pieces: [] }]).map((group, i) => ({
    role: group.role,
    parts: group.pieces.flatMap(({ parts }) => parts),
    source: { api, value: turnWith(group.pieces.map(({ item }) => item)), continues: i > 0 },
  }));
}

/** The reverse. Messages that didn't come in this API share a turn with any of the same speaker before them. */
export function joinTurns<Turn extends { role?: unknown }>(
  api: Api,
  messages: readonly Message[],
  write: (message: Message) => Turn | undefined,
  join: (first: Turn, second: Turn) => Turn,
): Turn[] {
  const turns: Turn[] = [];
  for (const message of messages) {
    const [turn, last] = [write(message), turns.at(-1)];
    if (!turn) continue;
    const mayJoin = message.source?.api !== api || message.source.continues;
    if (last && mayJoin && last.role === turn.role) turns.splice(-1, 1, join(last, turn));
    else turns.push(turn);
  }
  return turns;
}
