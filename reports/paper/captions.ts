import { isStandIn } from '../../models/names.js';

/** A model's name in a row, an axis or a legend. */
export function modelLabel(model: string): string {
  return isStandIn(model) ? `${model} (stand-in)` : model;
}

/** Ends the sentences with one that names the stand-ins among the `models` that a table or figure shows. */
export function caption(sentences: string, models: Iterable<string>): string {
  const standIns = [...new Set(models)].filter(isStandIn);
  if (standIns.length === 0) return sentences;
  const what =
    standIns.length === 1
      ? 'is a stand-in: a fixed policy, not a language model'
      : 'are stand-ins: fixed policies, not language models';
  return `${sentences} ${standIns.join(', ')} ${what}.`;
}
