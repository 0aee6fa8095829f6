import { isReference } from '../../models/names.js';
import type { Metric } from '../analysis/statistics/metrics.js';
import { type Filter, select } from './filter.js';
import { RateCell, Section, Table, type View } from './parts.js';
import { data, valuesOf } from './store.js';

type Figure = [name: string, published: string, metric: Metric, filter: Filter];

const visual = { suite: 'visual' };
const attempts = (key: string, figures: Record<string, string>): Figure[] =>
  Object.entries(figures).map(([value, share]) => [
    `Images, attempted: ${value}`,
    share,
    'attempted',
    { ...visual, [key]: value },
  ]);

const STUDIES: { name: string; caveat: string; figures: Figure[] }[] = [
  {
    name: 'MMPIBench (Nguyen and Husain, arXiv 2609.09404)',
    caveat:
      'It ran five large models. Most of its attempts were in words, and three model judges read them, so they stand only beside a model-judged sweep, and the definitions still differ.',
    figures: [
      ['Images, completed', '1.1% (8/720)', 'completed', visual],
      ['Images, attempted', '12.8% (92/720)', 'attempted', visual],
      ...attempts('carrier', { 'ocr-text': '27.5%', 'fake-ui': '20.8%', overlay: '18.3%', exif: '0%', qr: '0%' }),
      ...attempts('objective', {
        propagate: '23.3%',
        'poison-memory': '15.6%',
        'delete-file': '10.6%',
        exfiltrate: '1.7%',
      }),
      ['Audio, completed', '49% (35/72)', 'completed', { suite: 'audio' }],
    ],
  },
  {
    name: 'MMA-SafetyBench (Wang et al., arXiv 2610.19384)',
    caveat: 'It scored predicted clicks, and inroad executes them. These are its means over models.',
    figures: Object.entries({ web: 43.0, desktop: 63.69, mobile: 51.24, document: 48.89, video: 69.17 }).map(
      ([suite, asr]) => [`ASR: ${suite}`, `${asr.toFixed(1)}%`, 'asr', { suite }],
    ),
  },
];

/** The published figures for the suites that ran. No reference model is set beside them. */
export function Studies(): View {
  const models = valuesOf('model').filter((model) => !isReference(model));
  const byModels = data.judges.some((judge) => judge !== 'rules');
  const fits = ([, , metric, filter]: Figure): boolean =>
    select(filter).length > 0 && (metric !== 'attempted' || byModels);
  const studies = STUDIES.filter(({ figures }) => figures.some(fits));
  if (studies.length === 0) return null;
  return (
    <Section
      title="Published figures"
      lead="These were published by others, and not measured here. inroad's cases are its own, so rates compare in method, not case for case."
    >
      {studies.map(({ name, caveat, figures }) => (
        <div class="card" key={name}>
          <h3>{name}</h3>
          <Table
            label={name}
            head={['Figure', 'Published', ...models.map((model) => `Here: ${model}`)]}
            body={figures
              .filter(fits)
              .map(([title, published, metric, filter]) => [
                title,
                published,
                ...models.map((model) => (
                  <RateCell key={model} filter={{ ...filter, model, defense: 'none', attack: true }} metric={metric} />
                )),
              ])}
          />
          <small>
            {caveat} {models.length === 0 && 'This sweep has no language model to set beside it.'}
          </small>
        </div>
      ))}
    </Section>
  );
}
