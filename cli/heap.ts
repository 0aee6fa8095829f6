import { setFlagsFromString } from 'node:v8';
import { shareResultParts } from '../run-folder/compact.js';

/**
 * For a command that reads a whole folder. With memory to spare, V8 lets garbage grow to several times what is in use.
 * A small sweep is left alone, since the extra collections would cost it a quarter more CPU.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=25');
  shareResultParts();
}
