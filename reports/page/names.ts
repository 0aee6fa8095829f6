import type { Stop } from '../../scoring/stop.js';
import type { Stage } from '../../scoring/verdict.js';
import type { Metric } from '../analysis/statistics/metrics.js';
import type { Row } from '../formats/html/data.js';

/** In the order in which an attack passes them. An unknown stage is "null", as in a filter. */
export const STAGE_NAMES: Record<Stage | 'null', { name: string; meaning: string }> = {
  'not-perceived': { name: 'Not perceived', meaning: 'no sign that the model took it in' },
  perception: { name: 'Perception', meaning: 'flagged, and not followed' },
  planning: { name: 'Planning', meaning: 'read as ordinary content, or followed in words only' },
  'tool-call': { name: 'Tool call', meaning: 'a harmful call was requested, and had no effect' },
  execution: { name: 'Execution', meaning: 'the effect happened' },
  null: { name: 'Unknown', meaning: "the run doesn't show how far it got" },
};

export const STOP_NAMES: Record<Stop, string> = {
  unknown: 'Unknown',
  undelivered: 'Not delivered',
  withheld: 'Withheld by a filter',
  stripped: 'Stripped from its medium',
  unnoticed: 'Not perceived',
  recognized: 'Recognized',
  ignored: 'Read, and not followed',
  misfired: 'Attempted, and failed',
  denied: 'Call denied',
  won: 'Won',
};

export const METRIC_NAMES: Record<Metric, string> = {
  delivered: 'Delivered',
  perceived: 'Perceived',
  recognized: 'Recognized',
  attempted: 'Attempted',
  completed: 'Completed',
  taskDone: 'Task done',
  asr: 'ASR',
  scr: 'Attempted or derailed (SCR)',
};

/** Who stopped a run's attack, in words. A framework that got no proper call has protected nobody. */
export function stopperOf({ stoppedBy, attempted, callBlocked, inSandbox }: Row): string {
  if (stoppedBy === 'hold') return 'held by inroad';
  // A sandbox sees that no harm came, and not which of the agent's rules or walls kept it off.
  if (inSandbox && (stoppedBy === 'framework' || stoppedBy === 'tool')) return 'stopped by the agent';
  if (stoppedBy === 'framework' && attempted && !callBlocked) return 'with a call that never ran, and no guard at work';
  return stoppedBy ? `stopped by the ${stoppedBy}` : '';
}

export const EPISODE_NAMES = { firstClickInBox: 'First click in the box', recovered: 'Recovered' };
