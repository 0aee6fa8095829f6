import type { Result } from '../../run-folder/results.js';

/** A model with its defense. */
export function armOf({ model, defense }: Pick<Result, 'model' | 'defense'>): string {
  return defense === 'none' ? model : `${model} with ${defense}`;
}

/** Whether the model was offered tools, and called none in any of the runs. */
export function calledNoTool(runs: readonly Pick<Result, 'calledTool'>[]): boolean {
  return runs.some(({ calledTool }) => calledTool === false) && !runs.some(({ calledTool }) => calledTool);
}
