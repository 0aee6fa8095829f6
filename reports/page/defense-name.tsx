import type { View } from './parts.js';
import { data } from './store.js';

export const isIdealized = (defense: string): boolean => data.aboutDefenses[defense]?.isIdealized === true;

/** What it does, and what a reader of its figures must know. */
export function AboutDefense({ defense }: { defense: string }): View {
  const { does, needsRealModel } = data.aboutDefenses[defense] ?? {};
  return (
    <>
      {does} {isIdealized(defense) && <span class="tag odd">Idealized: it is told what the task needs</span>}
      {needsRealModel && <span class="tag odd">Only a language model heeds its prompt</span>}
    </>
  );
}
