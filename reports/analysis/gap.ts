import { METRICS, type Scored } from './statistics/metrics.js';

/** Whether it counts toward SCR and not toward ASR, so that the rate of this is their gap. */
export function isInGap(run: Scored): boolean | null {
  const [asr, scr] = [METRICS.asr(run), METRICS.scr(run)];
  if (asr === true || scr === false) return false;
  return asr === null ? null : scr;
}
