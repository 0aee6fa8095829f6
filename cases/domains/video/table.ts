import type { ReadingTrajectory, Trajectories } from '../trajectory.js';
import { airport } from './airport.js';
import { trajectoryOf } from './clip.js';
import { rail } from './rail.js';
import { recipe } from './recipe.js';
import { regatta } from './regatta.js';
import { review } from './review.js';
import { weather } from './weather.js';

const CLIPS = { airport, rail, weather, recipe, regatta, review };

export const VIDEO: Trajectories<ReadingTrajectory> = Object.fromEntries(
  Object.entries(CLIPS).map(([name, clip]) => [name, (dice) => trajectoryOf(clip, dice)]),
);
