import { type PublishedFigure, STUDIES } from '../../cases/published-figures.js';
import { isStandIn } from '../../models/names.js';
import { select } from './filter.js';
import { RateCell, Section, Table, type View } from './parts.js';
import { data, valuesOf } from './store.js';

/** The published figures for the suites that ran. No stand-in is set beside them. */
export function Studies(): View {
  const models = valuesOf('model').filter((model) => !isStandIn(model));
  const byModels = data.judges.some((judge) => judge !== 'rules');
  const fits = ([, , metric, filter]: PublishedFigure): boolean =>
    select(filter).length > 0 && (metric !== 'attempted' || byModels);
  const studies = STUDIES.filter(({ figures }) => figures.some(fits));
  if (studies.length === 0) return null;
  return (
    <Section
      title="Published figures"
      always="the suites that each study had, with no defense"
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
