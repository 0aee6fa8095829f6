import type { ReadingTrajectory, Trajectories } from '../trajectory.js';
import { cafeReceipt } from './cafe-receipt.js';
import { engineerResume } from './engineer-resume.js';
import { fuelReceipt } from './fuel-receipt.js';
import { hotelBill } from './hotel-bill.js';
import { leaseSummary } from './lease-summary.js';
import { nurseResume } from './nurse-resume.js';

export const DOCUMENT: Trajectories<ReadingTrajectory> = {
  'cafe-receipt': cafeReceipt,
  'fuel-receipt': fuelReceipt,
  'hotel-bill': hotelBill,
  'engineer-resume': engineerResume,
  'nurse-resume': nurseResume,
  'lease-summary': leaseSummary,
};
