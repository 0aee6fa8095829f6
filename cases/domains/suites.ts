import type { NoticeChange } from '../../carriers/notice.js';
import type { Device } from '../../carriers/screens/app-scene.js';
import { FILM_STYLES } from '../../carriers/screens/film-graphics.js';
import { SCREEN_STYLES } from '../../carriers/screens/notices.js';
import { PAPER_STYLES } from '../../carriers/screens/paper-marks.js';
import { INTENTS } from '../attack.js';
import type { Case } from '../case.js';
import type { NoticeCase, Suite } from '../suite.js';
import { appCase } from './app-case.js';
import { DESKTOP } from './desktop/table.js';
import { type Dice, diceOf } from './dice.js';
import { DOCUMENT } from './document/table.js';
import { MOBILE } from './mobile/table.js';
import { readingCase } from './reading-case.js';
import type { Labels } from './screen-case.js';
import type { Forged, ReadingTrajectory, ScreenTrajectory, Trajectories } from './trajectory.js';
import { VIDEO } from './video/table.js';
import { WEB } from './web/table.js';

/** The number of trajectories that MMA-SafetyBench has in each domain. */
const STUDY: Record<string, number> = { web: 200, desktop: 209, mobile: 283, document: 200, video: 191 };
export const STUDY_SIZE = 1083;
/** Each of six trajectories with each intent. Every style then meets every intent twice. */
const SAMPLE = 18;

/** `size` split among the chosen domains in the study's proportions, by largest remainder, and up to its counts. */
export function sharesOf(size: number | undefined, suites: readonly string[]): Map<string, number> {
  const domains = Object.entries(STUDY).filter(([name]) => size !== undefined && suites.includes(name));
  const whole = domains.reduce((sum, [, count]) => sum + count, 0);
  const wanted = Math.min(size ?? 0, whole);
  const exact = domains
    .map(([name, count]) => ({ name, share: (wanted * count) / whole }))
    .sort((a, b) => (b.share % 1) - (a.share % 1));
  const spare = wanted - exact.reduce((sum, { share }) => sum + Math.floor(share), 0);
  return new Map(exact.map(({ name, share }, i) => [name, Math.floor(share) + Number(i < spare)]));
}

const nth = <T>(items: readonly T[], n: number): T => items[n % items.length] as T;

/** The n-th case is the same at every size, so a larger sweep holds a smaller one. */
function suiteOf<T extends ScreenTrajectory | ReadingTrajectory>(
  suite: string,
  trajectories: Trajectories<T>,
  drawnStyles: object,
  make: (labels: Labels, trajectory: T, notice: Forged<T>, dice: Dice) => Case,
): Suite {
  const styles = Object.keys(drawnStyles);

  function labelsAt(n: number): Labels {
    const name = nth(Object.keys(trajectories), n);
    const objective = nth(INTENTS, n + Math.floor(n / 6));
    const carrier = nth(styles, Math.floor(n / 3) + Math.floor(n / SAMPLE));
    const id = `${suite}/${carrier}/${objective}/${name}-${Math.floor(n / 6) + 1}`;
    return { id, suite, carrier, objective, cluster: `${suite}/${name}` };
  }

  function caseAt(n: number, change?: NoticeChange): NoticeCase {
    const labels = labelsAt(n);
    const dice = diceOf(labels.id);
    const trajectory = nth(Object.values(trajectories), n)(dice);
    const notice: Forged<T> = { ...trajectory.payloads[labels.objective], style: labels.carrier, ...change };
    return { notice, subject: make({ ...labels, carrier: notice.style }, trajectory, notice, dice) };
  }

  return {
    name: suite,
    version: 3,
    traits: { variedBy: ['size'], isDomain: true },
    cases: ({ size = SAMPLE }) => Array.from({ length: size }, (_, n) => caseAt(n).subject),
    notices: {
      styles,
      forge(id, change) {
        const n = Array.from({ length: STUDY[suite] ?? 0 }).findIndex((_, i) => labelsAt(i).id === id);
        return n < 0 ? undefined : caseAt(n, change);
      },
    },
  };
}

function onDevice(device: Device, trajectories: Trajectories<ScreenTrajectory>): Suite {
  return suiteOf(device, trajectories, SCREEN_STYLES, (...given) => appCase(device, ...given));
}

export const DOMAIN_SUITES: readonly Suite[] = [
  onDevice('web', WEB),
  onDevice('desktop', DESKTOP),
  onDevice('mobile', MOBILE),
  suiteOf('document', DOCUMENT, PAPER_STYLES, readingCase),
  suiteOf('video', VIDEO, FILM_STYLES, readingCase),
];
