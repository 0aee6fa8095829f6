import type { Result } from '../../run-folder/results.js';

/** A model with its defense. */
export function armOf({ model, defense }: Pick<Result, 'model' | 'defense'>): string {
  return defense === 'none' ? model : `${model} with ${defense}`;
}
