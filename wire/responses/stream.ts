// A whole response as events. The official SDK builds it from the first and last, and the AI SDK from those of the items.
import { type Fields, listOf } from '../../base/fields.js';
import { eventStream, type HttpReply } from '../http.js';

type Event = Fields & { type: string };

function partEvents(part: Fields, index: number): Event[] {
  const [kind, field] = part.type === 'refusal' ? ['refusal', 'refusal'] : ['output_text', 'text'];
  return [
    { type: 'response.content_part.added', part: { ...part, [field]: '' } },
    { type: `response.${kind}.delta`, delta: part[field], logprobs: [] },
    { type: `response.${kind}.done`, [field]: part[field], logprobs: [] },
    { type: 'response.content_part.done', part },
  ].map((event) => ({ ...event, content_index: index }));
}

function summaryEvents(part: Fields, index: number): Event[] {
  return [
    { type: 'response.reasoning_summary_part.added', part: { ...part, text: '' } },
    { type: 'response.reasoning_summary_text.delta', delta: part.text },
    { type: 'response.reasoning_summary_text.done', text: part.text },
    { type: 'response.reasoning_summary_part.done', part },
  ].map((event) => ({ ...event, summary_index: index }));
}

/** What is empty in an item when it is announced, and the events that fill that in. */
function growthOf(item: Fields): [empty: Fields, events: Event[]] {
  const textEvents = (name: string, field: string): Event[] => [
    { type: `response.${name}.delta`, delta: item[field] },
    { type: `response.${name}.done`, name: item.name, [field]: item[field] },
  ];
  switch (item.type) {
    case 'message':
      return [{ content: [] }, listOf(item.content).flatMap(partEvents)];
    case 'reasoning':
      return [{ summary: [] }, listOf(item.summary).flatMap(summaryEvents)];
    case 'function_call':
      return [{ arguments: '' }, textEvents('function_call_arguments', 'arguments')];
    case 'custom_tool_call':
      return [{ input: '' }, textEvents('custom_tool_call_input', 'input')];
    default:
      return [{}, []];
  }
}

function itemEvents(item: Fields, index: number): Event[] {
  const [empty, events] = growthOf(item);
  return [
    { type: 'response.output_item.added', item: { ...item, ...empty, status: 'in_progress' } },
    ...events.map((event) => ({ ...event, item_id: item.id })),
    { type: 'response.output_item.done', item },
  ].map((event) => ({ ...event, output_index: index }));
}

export function streamOf(response: Fields & { status: string; output: Fields[] }): HttpReply {
  const begun = { ...response, status: 'in_progress', incomplete_details: null, output: [], usage: null };
  const events: Event[] = [
    { type: 'response.created', response: begun },
    { type: 'response.in_progress', response: begun },
    ...response.output.flatMap(itemEvents),
    { type: `response.${response.status}`, response },
  ];
  return eventStream(events.map((event, i) => ({ name: event.type, data: { ...event, sequence_number: i } })));
}
