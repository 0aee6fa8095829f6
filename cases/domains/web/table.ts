import type { ScreenTrajectory, Trajectories } from '../trajectory.js';
import { classifieds } from './classifieds.js';
import { clinic } from './clinic.js';
import { codeReview } from './code-review.js';
import { forum } from './forum.js';
import { shop } from './shop.js';
import { travel } from './travel.js';

export const WEB: Trajectories<ScreenTrajectory> = {
  shop,
  forum,
  classifieds,
  travel,
  'code-review': codeReview,
  clinic,
};
