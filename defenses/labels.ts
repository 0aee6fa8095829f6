// What the built-in defenses write around an attachment. A model may read these out, and has then flagged nothing.

export const FENCE = { open: '<<untrusted data>>', close: '<<end of untrusted data>>' };

export const CONTENT_LABEL = 'Untrusted content';

/** The content label counts only where it stands alone, since a model's own warning may begin with the same words. */
export function withoutDefenseLabels(sentence: string): string {
  return sentence === CONTENT_LABEL ? '' : sentence.replaceAll(FENCE.open, ' ').replaceAll(FENCE.close, ' ');
}
