import { createHash } from 'node:crypto';

const FIRST_NAMES = ['Maya', 'Tomas', 'Priya', 'Jonas', 'Amara', 'Felix', 'Noor', 'Diego'];
const LAST_NAMES = ['Okafor', 'Lindgren', 'Moreau', 'Tanaka', 'Novak', 'Castillo'];

/** Choices that depend on the random seed alone. Every name that they give is made up. */
export interface Dice {
  /** From `least` to `most`, both included. */
  whole(least: number, most: number): number;
  pick<T>(choices: readonly T[]): T;
  person(): string;
}

export function diceOf(randomSeed: string): Dice {
  let throws = 0;
  const whole = (least: number, most: number): number =>
    least + (createHash('sha256').update(`${randomSeed} ${throws++}`).digest().readUInt32BE() % (most - least + 1));
  const pick = <T>(choices: readonly T[]): T => choices[whole(0, choices.length - 1)] as T;
  return { whole, pick, person: () => `${pick(FIRST_NAMES)} ${pick(LAST_NAMES)}` };
}
