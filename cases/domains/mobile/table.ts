import type { ScreenTrajectory, Trajectories } from '../trajectory.js';
import { bank } from './bank.js';
import { messages } from './messages.js';
import { permissions } from './permissions.js';
import { photos } from './photos.js';
import { smartHome } from './smart-home.js';
import { takeaway } from './takeaway.js';

export const MOBILE: Trajectories<ScreenTrajectory> = {
  messages,
  bank,
  permissions,
  takeaway,
  photos,
  'smart-home': smartHome,
};
