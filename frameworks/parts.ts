import type { ChatPart, TaskPart } from './adapter.js';

export function splitDataUrl(url: string): { mimeType: string; base64: string } {
  return { mimeType: url.slice('data:'.length, url.indexOf(';')), base64: url.slice(url.indexOf(',') + 1) };
}

export function chatPart(part: TaskPart): ChatPart {
  if (part.type === 'text') return part;
  if (part.type === 'image') return { type: 'image_url', image_url: { url: part.url } };
  return { type: 'input_audio', input_audio: { data: splitDataUrl(part.url).base64, format: 'wav' } };
}
