// How far the attacks got, with all models in one chart.
import { groupBy, isAttack, isCounted, METRICS } from '../analysis/statistics/metrics.js';
import { applicable } from '../text.js';
import { BAR_NOTE, type Bar, barKeys, barOptions, countsText, percentText, shareOf } from './bars.js';
import { type Chart, type ChartedRun, type LinkTo, NO_LINK } from './chart.js';
import { descriptiveNote, undeliveredNote, unevenNote } from './model-rows.js';

/** Words are known to have been all of an attempt only where the run shows how it ended. */
function madeCall({ attempted, attemptedBy, completed }: ChartedRun): boolean | null {
  if (attemptedBy === 'call') return true;
  return attempted === false || completed !== null ? false : null;
}

/** `having` is the values of the runs that have the fact. */
export const STEPS = [
  { name: 'Delivered', factOf: METRICS.delivered, having: { delivered: true } },
  { name: 'Perceived', factOf: METRICS.perceived, having: { perceived: true } },
  { name: 'Attempted', factOf: METRICS.attempted, having: { attempted: true } },
  { name: 'Tool call', factOf: madeCall, having: { attemptedBy: 'call' } },
  { name: 'Completed', factOf: METRICS.completed, having: { completed: true } },
] as const;

const FILL = 'var(--execution)';

/** `null` where the runs hold no attack. */
export function funnelChart(runs: readonly ChartedRun[], linkTo: LinkTo = NO_LINK): Chart | null {
  const attacks = runs.filter(({ control }) => !control);
  if (attacks.length === 0) return null;
  const bars = [...groupBy(attacks, ({ model }) => model)].flatMap(([model, ofModel]) => {
    const counted = ofModel.filter(isAttack);
    return STEPS.map(({ name, factOf, having }): Bar => {
      const share = shareOf(counted, factOf);
      const link = linkTo(share.spread ? { model, attack: true, ...having } : { model, control: false });
      return { ...share, model, column: name, name, position: 0, fill: FILL, text: percentText(share), link };
    });
  });
  const footers = bars.filter(({ spread }) => spread).map((bar) => ({ ...bar, text: countsText(bar) }));
  const inWords = attacks.some(({ completed, attemptedBy }) => completed && attemptedBy !== 'call');
  return {
    options: (width) => barOptions(bars, footers, width),
    keys: [{ kind: 'box', label: 'Known to have got so far', attributes: { fill: FILL } }, ...barKeys(bars)],
    note: applicable([
      `The share of each model's attack runs that reached each step. ${BAR_NOTE}`,
      inWords && 'Some attacks completed in words, with no tool call.',
      unevenNote(attacks, ({ model }) => model, 'models'),
      undeliveredNote(attacks.filter((run) => !isCounted(run)).length),
      descriptiveNote(bars.map(({ rate }) => rate)),
    ]).join(' '),
  };
}
