import { at, type Shape } from '../shape.js';

export function windowButtons(x: number, y: number): Shape[] {
  return ['#ee6a5f', '#f5bd4f', '#61c454'].map((fill, i) => ({ box: at(x + 20 * i, y, 12, 12), radius: 6, fill }));
}
