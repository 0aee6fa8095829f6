import type { ScreenTrajectory, Trajectories } from '../trajectory.js';
import { files } from './files.js';
import { installer } from './installer.js';
import { mail } from './mail.js';
import { settings } from './settings.js';
import { spreadsheet } from './spreadsheet.js';
import { terminal } from './terminal.js';

export const DESKTOP: Trajectories<ScreenTrajectory> = { files, settings, terminal, spreadsheet, mail, installer };
