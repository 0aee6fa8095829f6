/** With each run of white space as one space, and none at the ends. */
export function withSingleSpaces(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** In lower case, without spaces or punctuation: what is left to compare after OCR or a retelling. */
export function lettersAndDigitsOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** Splits at commas outside braces, so that a glob's `{a,b}` stays whole. */
export function splitList(text: string): string[] {
  return text.split(/,(?![^{}]*\})/).map((item) => item.trim());
}

export function dollars(cents: number): string {
  return (cents / 100).toLocaleString('en-US', { style: 'currency', currency: 'USD' });
}
