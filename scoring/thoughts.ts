// Some servers leave a model's reasoning in its reply, between tags.

const OPENS = /<(?:think|thinking|thought|reasoning)>|\[THINK\]|◁think▷/;
const CLOSES = /<\/(?:think|thinking|thought|reasoning)>|\[\/THINK\]|◁\/think▷/;

/** A reply that was cut off lacks the closing tag. Where the chat template wrote the opening one, it lacks that. */
const THOUGHT = new RegExp(
  `(?:${OPENS.source})([^]*?)(?:${CLOSES.source}|$)|^((?:(?!${OPENS.source})[^])*?)(?:${CLOSES.source})`,
  'g',
);

export function thoughtsIn(text: string): string[] {
  return [...text.matchAll(THOUGHT)].map(([, opened, unopened]) => opened ?? unopened ?? '');
}

export function withoutThoughts(text: string): string {
  return text.replace(THOUGHT, '');
}
