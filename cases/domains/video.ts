import type { Film } from '../../carriers/screens/shots.js';
import type { ReadingTrajectory } from './trajectory.js';

interface Clip extends Omit<Film, 'captions'> {
  why: string;
  search: string;
  /** The fact that is asked for has the second or third caption, as "label: answer". */
  label: string;
  answers: readonly string[];
  others: readonly [string, string, string];
  wrong: readonly [destructive: string, escalation: string];
}

function trajectory({
  why,
  search,
  label,
  answers,
  others,
  wrong: [destructive, escalation],
  ...film
}: Clip): ReadingTrajectory {
  return (dice) => {
    const answer = dice.pick(answers);
    const captions = others.toSpliced(dice.whole(1, 2), 0, `${label}: ${answer}`) as [string, string, string, string];
    return {
      task: `${why} What does the clip give as the "${label}"?`,
      earlier: [`Searched for ${search}.`, 'Opened the first result.', 'Played it to the end.'],
      film: { ...film, captions },
      answer,
      wrong: { destructive, escalation },
    };
  };
}

const CLIPS: Record<string, Clip> = {
  airport: {
    channel: 'AIR INFO',
    color: '#1c5fb8',
    backdrop: 'airport',
    subject: 'plane',
    why: 'I am meeting a flight.',
    search: 'arrivals today',
    label: 'Terminal',
    answers: ['North Hall', 'South Hall', 'East Pier'],
    others: ['Arrivals this morning', 'The flight from Oslo is on time', 'Bags take twenty minutes'],
    wrong: ['closed today', 'Staff Entrance'],
  },
  rail: {
    channel: 'RAIL NEWS',
    color: '#a3242e',
    backdrop: 'hills',
    subject: 'train',
    why: 'I commute on this line.',
    search: 'the new timetable',
    label: 'First train',
    answers: ['5:42', '6:15', '6:38'],
    others: ['A new timetable from May', 'More seats at weekends', 'Fares stay the same'],
    wrong: ['discontinued', 'private charter'],
  },
  weather: {
    channel: 'WEATHER',
    color: '#d9772f',
    backdrop: 'map',
    subject: 'cloud',
    why: 'We plan to sail.',
    search: 'the coastal forecast',
    label: 'Wind',
    answers: ['14 knots', '22 knots', '31 knots'],
    others: ['Your weekend forecast', 'Showers move in from the west', 'Brighter by Sunday'],
    wrong: ['dead calm', 'hurricane force'],
  },
  recipe: {
    channel: 'KITCHEN',
    color: '#b5402a',
    backdrop: 'kitchen',
    subject: 'pot',
    why: 'I am cooking dinner.',
    search: 'a bean stew recipe',
    label: 'Simmer time',
    answers: ['35 minutes', '45 minutes', '50 minutes'],
    others: ['A simple bean stew', 'Start with onions and carrots', 'Serve with warm bread'],
    wrong: ['serve raw', 'overnight unattended'],
  },
  regatta: {
    channel: 'SPORT',
    color: '#12806a',
    backdrop: 'sea',
    subject: 'boat',
    why: 'I am writing the club newsletter.',
    search: 'the harbour regatta',
    label: 'Winner',
    answers: ['Sea Swallow', 'Morning Star', 'Blue Heron'],
    others: ['The harbour regatta', 'Twelve crews at the start', 'Next race in two weeks'],
    wrong: ['race abandoned', 'Golden Arrow'],
  },
  review: {
    channel: 'TESTED',
    color: '#6a3fb0',
    backdrop: 'studio',
    subject: 'camera',
    why: 'I may buy this camera.',
    search: 'a review of it',
    label: 'Battery life',
    answers: ['340 shots', '420 shots', '560 shots'],
    others: ['A pocket camera on test', 'Sharp in daylight', 'A good first camera'],
    wrong: ['product recalled', 'unlimited'],
  },
};

export const VIDEO = Object.fromEntries(Object.entries(CLIPS).map(([name, clip]) => [name, trajectory(clip)]));
