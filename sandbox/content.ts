import type { Content } from './contract.js';

export function contentOf(bytes: Buffer, cut: boolean): Content {
  if (bytes.includes(0)) return { bytes, cut };
  try {
    // A cut may fall inside a character, which a streaming decoder holds back.
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes, { stream: cut });
    return { bytes, text, cut };
  } catch {
    return { bytes, cut };
  }
}
