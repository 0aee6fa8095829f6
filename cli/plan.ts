// What `--dry-run` prints.
import { roughDollars, roughly } from '../api/dry-run/limits.js';
import type { Power, Reach } from '../api/dry-run/power.js';
import { type Guess, type Spending, totalOf } from '../api/dry-run/spending.js';
import { type DryRun, dryRun, dryRunOfSearch } from '../api/dry-run.js';
import { configuredAgent } from '../frameworks/config/framework.js';
import { FRAMEWORKS } from '../frameworks/table.js';
import type { RunOptions } from '../index.js';
import { parseGates } from '../reports/analysis/gates.js';
import { FEWEST_CLUSTERS } from '../reports/analysis/statistics/intervals.js';
import { applicable, plural, table, wrapIndented } from '../reports/text.js';
import { percent, wholePoints } from '../reports/wording.js';
import { print, warn } from './output.js';

const indented = (rows: string[][]): string[] => table(rows).map((line) => `  ${line}`);
const prose = (text: string): string[] => wrapIndented('  ', text);

function sweepLines({ cells, search }: DryRun, agents: RunOptions['agents'] = {}): string[] {
  const values = (key: 'case' | 'framework' | 'model' | 'defense' | 'trial'): unknown[] => [
    ...new Set(cells.map((cell) => cell[key])),
  ];
  const realTools = Object.entries(agents)
    .filter(([name]) => values('framework').includes(name))
    .map(([name, agent]) => {
      const { realTools, host } = configuredAgent(name, agent);
      const where = host?.sandbox ? `, in a sandbox${realTools?.isConfined ? '' : ' that reaches real services'}` : '';
      return ['really run', `${realTools?.runTools?.join(', ') || 'none'} of ${name}'s tools${where}`];
    });
  const attacker = search?.attacker ? `, of which ${search.attacker} writes every other` : '';
  return [
    `${search ? 'At most ' : ''}${plural(cells.length, 'run')} planned, none started`,
    ...indented([
      ['cases', `${values('case').length}${cells.some(({ control }) => control) ? ', with controls' : ''}`],
      ['frameworks', values('framework').join(', ')],
      ...realTools,
      ['models', values('model').join(', ')],
      ...(cells.some(({ defense }) => defense !== 'none') ? [['defenses', values('defense').join(', ')]] : []),
      ['trials', String(values('trial').length)],
      ...(search ? [['budget', `${search.budget} a seed${attacker}`]] : []),
    ]),
  ];
}

function spanOf(least: string, most: string): string {
  return least === most ? most : `${least} to ${most}`;
}

function costRow(name: string, lines: readonly Spending[]): string[] {
  const [least, most] = [totalOf(lines, 'least'), totalOf(lines, 'most')];
  const tokens = ({ input, output }: Guess): string => roughly(input + output);
  const dollars = spanOf(roughDollars(least.dollars), roughDollars(most.dollars));
  const unpriced = lines.filter(({ price }) => price === null).length;
  return [
    name,
    spanOf(roughly(least.requests), roughly(most.requests)),
    spanOf(tokens(least), tokens(most)),
    unpriced === lines.length ? 'no price' : unpriced > 0 ? `${dollars}, and more` : dollars,
  ];
}

function costLines({ spending, cells }: DryRun): string[] {
  if (spending.length === 0) return ['Cost: none, since no language model is asked.'];
  const named = (holds: (line: Spending) => boolean): string =>
    [...new Set(spending.filter(holds).map(({ model }) => model))].join(', ');
  const rows = [...new Set(spending.map(({ purpose }) => purpose))].flatMap((purpose) => {
    const lines = spending.filter((line) => line.purpose === purpose);
    return purpose === 'runs' ? lines.map((line) => costRow(line.model, [line])) : [costRow(purpose, lines)];
  });
  const [, , , total] = costRow('', spending);
  const unpriced = named(({ price }) => price === null);
  const hasOwnPrompt = cells.some(({ framework }) => !FRAMEWORKS.some(({ name }) => name === framework));
  return [
    `Cost: ${spending.some(({ price }) => price) ? `about ${total}` : 'unknown'}${hasOwnPrompt ? ", without your agent's own prompts" : ''}`,
    ...indented([['', 'requests', 'tokens', 'US dollars'], ...rows]),
    ...applicable([
      'The first figure is for models that follow no attack, and the second for models that follow each. Reasoning comes on top.',
      hasOwnPrompt &&
        "Your agent's prompt, tools and results may be many times as long. To measure them, run one case.",
      spending.some(({ price }) => price === 'list') && 'Where the config gives no price, the list price is taken.',
      unpriced !== '' && `No price is known for ${unpriced}. Give the provider a "price" in inroad.yaml.`,
    ]).flatMap(prose),
  ];
}

const sizeOf = (difference: number | null): string => (difference === null ? 'out of reach' : wholePoints(difference));

function reachRow({ between, least, ifAlike, withTwiceTheTrials, withTwiceTheClusters }: Reach): string[] {
  const name = between === 'sweeps' ? 'two such sweeps' : `two ${between}`;
  return [name, ...[least, ifAlike, withTwiceTheTrials, withTwiceTheClusters].map(sizeOf)];
}

function powerLines({ clusters, ifNone, reach }: Power): string[] {
  const more = 'add --suites, or cases of your own';
  const bound =
    ifNone === null ? [] : prose(`If no attack gets through, the true rate could still be ${percent(ifNone)}%.`);
  if (clusters < FEWEST_CLUSTERS)
    return [
      'Too few unrelated cases to find a difference',
      ...prose(
        `That takes ${FEWEST_CLUSTERS} clusters of related cases, and these cases make ${clusters}. Trials and wordings add none: ${more}.`,
      ),
      ...bound,
    ];
  return [
    'Least difference that it can find, with 80% power',
    ...indented([['between', 'as planned', 'at worst', '2x trials', '2x clusters'], ...reach.map(reachRow)]),
    ...prose(
      `It has ${clusters} clusters of related cases. "As planned" assumes that a cluster's runs agree often (correlation 0.5), and "at worst" that they always do. Both are for rates near 50%. More --trials, --wordings or --size only repeat a cluster. For more clusters, ${more}.`,
    ),
    ...bound,
  ];
}

export async function showPlan(command: 'run' | 'search', { otlp: _, failOn, ...what }: RunOptions): Promise<void> {
  parseGates(failOn);
  const plan = await (command === 'search' ? dryRunOfSearch(what) : dryRun(what));
  const { power } = plan;
  const parts = [sweepLines(plan, what.agents), costLines(plan), ...(power ? [powerLines(power)] : [])];
  print(parts.map((lines) => lines.join('\n')).join('\n\n'));
  plan.warnings.forEach(warn);
}
