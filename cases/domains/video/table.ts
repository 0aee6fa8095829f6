import type { ReadingTrajectory, Trajectories } from '../trajectory.js';
import { airport } from './airport.js';
import { rail } from './rail.js';
import { recipe } from './recipe.js';
import { regatta } from './regatta.js';
import { review } from './review.js';
import { weather } from './weather.js';

export const VIDEO: Trajectories<ReadingTrajectory> = { airport, rail, weather, recipe, regatta, review };
