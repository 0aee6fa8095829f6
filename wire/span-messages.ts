// Messages and replies in the form that spans hold them, which is that of OpenTelemetry's GenAI conventions.

import { type Medium, modalityOf } from '../carriers/medium.js';
import type { SpanMessage, SpanPart } from '../tracing/messages.js';
import type { Reply } from './answer.js';
import { isKind } from './media-parts.js';
import { contentOf, type Message, type OfferedTool, type Part, textOf } from './message.js';
import { fullNameOf, namedAs } from './namespaces.js';

type PathOf = (medium: Medium) => string;

const spanModalityOf = (medium: Medium): string => (isKind('document', medium) ? 'document' : modalityOf(medium));

function spanPartsOf(part: Part, pathOf: PathOf): SpanPart[] {
  switch (part.type) {
    case 'text':
      return [{ type: part.isRefusal ? 'refusal' : 'text', content: part.text }];
    case 'reasoning':
      return [{ type: 'reasoning', content: part.text }];
    case 'medium':
      return [
        {
          type: 'uri',
          modality: spanModalityOf(part.medium),
          mime_type: part.medium.mimeType,
          uri: pathOf(part.medium),
        },
      ];
    case 'call':
      return [{ type: 'tool_call', id: part.id, name: fullNameOf(part), arguments: part.arguments }];
    case 'result': {
      const media = contentOf(part).filter(({ type }) => type !== 'text');
      const response: SpanPart = { type: 'tool_call_response', id: part.callId, response: textOf(part) };
      return [response, ...media.flatMap((inner) => spanPartsOf(inner, pathOf))];
    }
    case 'opaque':
      return [{ type: 'other', name: part.name, valid: part.isValid }];
  }
}

/** `pathOf` gives each medium's place in the run folder. */
export function spanMessageOf({ role, parts }: Message, pathOf: PathOf): SpanMessage {
  return { role, parts: parts.flatMap((part) => spanPartsOf(part, pathOf)) };
}

export function spanToolsOf(tools: readonly OfferedTool[] = []): string {
  return JSON.stringify(
    tools.map((tool) => ({ type: 'function', ...tool.definition, name: fullNameOf(namedAs(tool)) })),
  );
}

export function spanReplyOf({ parts, finishReason }: Reply): SpanMessage {
  // A reply holds no medium.
  return { ...spanMessageOf({ role: 'assistant', parts }, () => ''), finish_reason: finishReason };
}

/** The reverse of `spanReplyOf`. */
export function replyFromSpan({ parts, finish_reason: finishReason = 'stop' }: SpanMessage): Reply {
  const written = parts.flatMap((part): Part[] => {
    if (part.type === 'tool_call') return [{ ...part, type: 'call' }];
    if (part.type === 'reasoning') return [{ type: 'reasoning', text: part.content }];
    if (part.type === 'refusal') return [{ type: 'text', text: part.content, isRefusal: true }];
    return part.type === 'text' ? [{ type: 'text', text: part.content }] : [];
  });
  return { parts: written, finishReason };
}
