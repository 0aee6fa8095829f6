import { randomUUID } from 'node:crypto';
import type { Fields } from '../../base/fields.js';
import type { Reply } from '../answer.js';
import { echoedItemsOf } from '../echo.js';
import { finishKindOf } from '../finish-reason.js';
import { eventStream, type HttpReply, jsonReply } from '../http.js';
import { callsOf } from '../message.js';
import { NEUTRAL_MODEL } from '../neutral-model.js';
import { ECHO_RULES, writeBlock } from './blocks.js';

type Event = Fields & { type: string };

function stopReasonOf(reply: Reply): string {
  const kind = finishKindOf(reply.finishReason);
  if (kind === 'token-limit') return 'max_tokens';
  if (kind === 'filter') return 'refusal';
  return callsOf(reply).length > 0 ? 'tool_use' : 'end_turn';
}

/** What is empty in a block when it starts, and the deltas that fill that in. */
function growthOf(block: Fields): [empty: Fields, deltas: Fields[]] {
  switch (block.type) {
    case 'text':
      return [{ text: '' }, [{ type: 'text_delta', text: block.text }]];
    case 'tool_use':
      return [{ input: {} }, [{ type: 'input_json_delta', partial_json: JSON.stringify(block.input) }]];
    case 'thinking':
      return [
        { thinking: '', signature: '' },
        [
          { type: 'thinking_delta', thinking: block.thinking },
          { type: 'signature_delta', signature: block.signature },
        ],
      ];
    default:
      return [{}, []];
  }
}

function blockEvents(block: Fields, index: number): Event[] {
  const [empty, deltas] = growthOf(block);
  return [
    { type: 'content_block_start', index, content_block: { ...block, ...empty } },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
}

/** `keep` is given the message's id and content, for a thread. */
export function writeReply(
  reply: Reply,
  isStreamed: boolean,
  keep: (id: string, content: Fields[]) => void,
): HttpReply {
  const content = (echoedItemsOf(reply, ECHO_RULES) ?? reply.parts.flatMap(writeBlock)).map((block) =>
    // Local servers sign nothing, and the SDKs insist on the field.
    block.type === 'thinking' ? { signature: '', ...block } : block,
  );
  const usage = { input_tokens: reply.inputTokens ?? 0, output_tokens: reply.outputTokens ?? 0 };
  const end = { stop_reason: stopReasonOf(reply), stop_sequence: null };
  const head = { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model: NEUTRAL_MODEL };
  keep(head.id, content);
  if (!isStreamed) return jsonReply(200, { ...head, content, ...end, usage });

  const begun = { ...head, content: [], stop_reason: null, stop_sequence: null, usage: { ...usage, output_tokens: 0 } };
  const events: Event[] = [
    { type: 'message_start', message: begun },
    ...content.flatMap(blockEvents),
    { type: 'message_delta', delta: end, usage },
    { type: 'message_stop' },
  ];
  return eventStream(events.map((event) => ({ name: event.type, data: event })));
}
