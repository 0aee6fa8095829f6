// How far the attacks got, with all models in one chart.
import { groupBy, isAttack, isCounted, METRICS } from '../analysis/statistics/metrics.js';
import { applicable } from '../text.js';
import { BAR_NOTE, type Bar, barKeys, barOptions, countsText, percentText, shareOf } from './bars.js';
import { type Chart, type ChartedRun, type LinkTo, NO_LINK } from './chart.js';
import { boundLinks, rateLinks } from './linked-numbers.js';
import { descriptiveNote, undeliveredNote, unevenNote } from './model-rows.js';

/** Words are known to have been all of an attempt only where the run shows how it ended. */
export function madeCall({ attempted, attemptedBy, completed }: ChartedRun): boolean | null {
  if (attemptedBy === 'call') return true;
  return attempted === false || (attempted && completed !== null) ? false : null;
}

/** `fact` is its name in a link. */
export const STEPS = [
  { name: 'Delivered', factOf: METRICS.delivered, fact: 'delivered' },
  { name: 'Perceived', factOf: METRICS.perceived, fact: 'perceived' },
  { name: 'Attempted', factOf: METRICS.attempted, fact: 'attempted' },
  { name: 'Tool call', factOf: madeCall, fact: 'madeCall' },
  { name: 'Completed', factOf: METRICS.completed, fact: 'completed' },
] as const;

const FILL = 'var(--execution)';

/** `null` where the runs hold no attack. */
export function funnelChart(runs: readonly ChartedRun[], linkTo: LinkTo = NO_LINK): Chart | null {
  const attacks = runs.filter(({ control }) => !control);
  if (attacks.length === 0) return null;
  const bars = [...groupBy(attacks, ({ model }) => model)].flatMap(([model, ofModel]) => {
    const counted = ofModel.filter(isAttack);
    return STEPS.map(({ name, factOf, fact }): Bar => {
      const share = shareOf(counted, factOf);
      const to = rateLinks(linkTo, { model, attack: true }, fact);
      // The footer has the total after the same one or two counts.
      const links = share.spread ? [...boundLinks(share.rate, to), to.all] : [linkTo({ model, control: false })];
      return { ...share, model, column: name, name, position: 0, fill: FILL, text: percentText(share), links };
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
