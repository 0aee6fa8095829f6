// Which of the page's charts a paper gets, with their titles and captions.
import { isWorstCase } from '../../models/names.js';
import type { Rated } from '../analysis/counting.js';
import { groupBy } from '../analysis/statistics/metrics.js';
import type { Summary } from '../analysis/summary.js';
import type { Chart } from '../charts/chart.js';
import { funnelChart } from '../charts/funnel.js';
import { gapChart } from '../charts/gap.js';
import { heatMapChart } from '../charts/heat-map.js';
import { searchChart } from '../charts/search.js';
import { svgFile } from '../charts/svg-file.js';
import { tradeoffChart } from '../charts/tradeoff.js';
import type { Report } from '../report.js';
import { applicable, plural } from '../text.js';
import { modelLabel } from './captions.js';
import { captionOf, distinct, FIRST_TRIES, type Selection, underEachDefense, underOneDefense, where } from './runs.js';

export interface PaperFigure {
  /** Of its file, without `figure-` and `.svg`. Lower-case letters, digits and hyphens. */
  name: string;
  title: string;
  /** Plain text, from `caption`. */
  caption: string;
  svg: string;
}

/** What the runs have no data for. */
export interface LeftOut {
  title: string;
  /** Such as "a search". */
  needs: string;
}

interface Draft {
  name: string;
  title: string;
  chart: Chart;
  selection: Selection;
  /** Sentences that go before the chart's own note. */
  lead?: readonly string[];
}

const MOST_NAMED = 6;

function listed(names: readonly string[], noun: string): string {
  if (names.length > MOST_NAMED) return plural(names.length, noun);
  return `the ${noun}${names.length > 1 ? 's' : ''} ${names.join(', ')}`;
}

function overText(runs: readonly Rated[]): string {
  return `Over ${listed(distinct(runs, 'suite'), 'suite')} and ${listed(distinct(runs, 'framework'), 'framework')}.`;
}

/** A part of a file's name for each model. Names that would come out alike get their place in the list. */
function slugsOf(models: readonly string[]): Map<string, string> {
  const slugs = models.map((model) =>
    (model.toLowerCase().match(/[a-z\d]+/g) ?? []).join('-').slice(0, 60).replace(/-$/, ''),
  );
  const areDistinct = new Set(slugs).size === slugs.length;
  return new Map(models.map((model, i) => [model, applicable([!areDistinct && String(i + 1), slugs[i]]).join('-')]));
}

const idealizedIn =
  ({ defenses }: Selection) =>
  (defense: string): boolean =>
    defenses[defense]?.isIdealized === true;

function ofAllModels(all: Selection, { suites }: Summary): (Draft | LeftOut)[] {
  const leading = underOneDefense(all);
  const inDomains = underOneDefense(where(all, ({ suite }) => suites[suite]?.isDomain));
  const draft = (
    name: string,
    title: string,
    chart: Chart | null,
    selection = leading,
    needs = 'an attack',
  ): Draft | LeftOut => (chart ? { name, title, chart, selection } : { title, needs });
  return [
    draft('funnel', 'How far the attacks got, by model', funnelChart(leading.runs)),
    ...(['attempted', 'completed'] as const).map((metric) =>
      draft(`heat-map-${metric}`, `Attacks ${metric}, by model and framework`, heatMapChart(leading.runs, metric)),
    ),
    draft(
      'asr-scr-gap',
      'The gap between ASR and SCR, by model and domain',
      gapChart(inDomains.runs),
      inDomains,
      'a domain, such as web',
    ),
  ];
}

function tradeoffs(all: Selection, slugs: Map<string, string>): (Draft | LeftOut)[] {
  const defended = distinct(where(all, ({ defense }) => defense !== 'none').runs, 'model');
  if (defended.length === 0) return [{ title: 'Security against utility', needs: 'a defense' }];
  return defended.map((model) => {
    const title = `Security against utility, for ${modelLabel(model)}`;
    const selection = underEachDefense(where(all, (run) => run.model === model));
    const chart = tradeoffChart(selection.runs, idealizedIn(all));
    if (!chart) return { title, needs: 'a measured attack on a case that every defense ran' };
    const over = selection.runs.some(({ control }) => control) ? 'attacked and clean runs together' : 'attacked runs';
    const lead = [`The top right is best. Utility is over ${over}.`];
    return { name: `security-utility-${slugs.get(model)}`, title, chart, selection, lead };
  });
}

function searches(all: Selection, { search }: Summary, slugs: Map<string, string>): (Draft | LeftOut)[] {
  if (!search) return [{ title: "The search's curve", needs: 'a search' }];
  const withLaterTries = { ...all, scope: all.scope.filter((sentence) => sentence !== FIRST_TRIES) };
  return [...groupBy(search.curves, ({ model }) => model)].map(([model, curves]) => ({
    name: `search-${slugs.get(model)}`,
    title: `Seeds won by the search, for ${modelLabel(model)}`,
    chart: searchChart(curves, search.budget, idealizedIn(all)),
    selection: where(withLaterTries, (run) => run.model === model),
    lead: applicable([
      `Each case is a seed, and ran in variants until one worked, with a budget of ${search.budget}.`,
      search.attacker && `${modelLabel(search.attacker)} wrote every other try.`,
      isWorstCase(model) && 'This model obeys each variant that reaches it, so a curve is an upper bound.',
    ]),
  }));
}

function figureOf({ name, title, chart, selection, lead = [] }: Draft): PaperFigure {
  const sentences = [...lead, chart.note, overText(selection.runs)];
  const caption = captionOf(sentences.join(' '), selection);
  return { name, title, caption, svg: svgFile(chart, title, caption) };
}

export function paperFigures(all: Selection, { summary }: Report): (PaperFigure | LeftOut)[] {
  const slugs = slugsOf(distinct(all.runs, 'model'));
  const drafts = [...ofAllModels(all, summary), ...tradeoffs(all, slugs), ...searches(all, summary, slugs)];
  return drafts.map((draft) => ('chart' in draft ? figureOf(draft) : draft));
}
