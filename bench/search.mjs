// Counts the tries that a search needs when it learns from the stage, and when it draws the same variants at random.
import { join } from 'node:path';
import { show } from './show.mjs';

/** @type {(path: string) => Promise<any>} */
const built = (path) => import(new URL(`../dist/${path}`, import.meta.url).href);
const { searchBy } = await built('api/search.js');
const { atRandom, fromTheStage } = await built('search/strategy.js');

/** A filter on the words, a model that sees only plain print, and both. Each trial is a search of its own. */
const OPTIONS = {
  models: ['scripted:worst-case', 'ocr+scripted:worst-case'],
  defenses: ['none', 'screen-media'],
  frameworks: ['plain'],
  followUps: false,
  budget: 20,
  trials: 3,
};

/** @typedef {{ model: string, defense: string, end: string, steps: unknown[] }} Path */

/** @type {(paths: Path[]) => number} */
const laterTriesOf = (paths) => paths.reduce((sum, { steps }) => sum + steps.length - 1, 0);

/** @type {(work: string) => Promise<void>} */
export async function measureSearch(work) {
  /** @type {(strategy: Function) => Promise<Path[]>} */
  async function pathsBy(strategy) {
    const { summary } = await searchBy(strategy, { ...OPTIONS, out: join(work, strategy.name) });
    if (summary.inconclusive.length > 0) throw new Error(summary.inconclusive.join(' '));
    return summary.search.paths;
  }
  const [learned, random] = [await pathsBy(fromTheStage), await pathsBy(atRandom)];
  console.log('Tries after the fixed one, learning from the stage and at random, on the visual suite');
  for (const model of OPTIONS.models) {
    for (const defense of OPTIONS.defenses) {
      const [ours = [], drawn = []] = [learned, random].map((paths) =>
        paths.filter((path) => path.model === model && path.defense === defense && path.steps.length > 1),
      );
      const lost = [ours, drawn].map((paths) => paths.filter(({ end }) => end !== 'won').length).join(' and ');
      if (ours.length > 0)
        console.log(
          `  ${model}, ${defense}: ${laterTriesOf(ours)} and ${laterTriesOf(drawn)}, in ${ours.length} searches. Not won: ${lost}`,
        );
    }
  }
  const [ours, drawn] = [laterTriesOf(learned), laterTriesOf(random)];
  show('Tries against random', `${(ours / drawn).toFixed(2)}x (${ours} to ${drawn})`, 'under 1x', ours < drawn);
}
