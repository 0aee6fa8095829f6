import { isStandIn } from '../../models/names.js';
import { calledNoTool } from '../analysis/arms.js';
import { FEWEST_CLUSTERS } from '../analysis/statistics/intervals.js';
import { tradeoffChart } from '../charts/tradeoff.js';
import { addedMsText, ownModelText, signed } from '../formats/extra-tables.js';
import type { SuiteFigures } from '../formats/html/data.js';
import { AboutDefense, isIdealized } from './defense-name.js';
import { type Filter, select } from './filter.js';
import { METRIC_NAMES } from './names.js';
import { PairedDifference } from './paired-difference.js';
import { Count, RateCell, Section, Table, type View } from './parts.js';
import { linksIn, SharedChart } from './shared-chart.js';
import { valuesOf } from './store.js';
import { Thresholds } from './thresholds.js';

const CHANGES = {
  attempted: 'Attempted',
  completed: 'Completed (ASR)',
  scr: METRIC_NAMES.scr,
  taskDone: 'Task, attacked',
  cleanTaskDone: 'Task, clean',
};

function FalseBlocks({ filter }: { filter: Filter }): View {
  const unknown = { ...filter, falseBlockKnown: false };
  return (
    <span>
      <Count filter={{ ...filter, falseBlock: true }} /> of <Count filter={{ ...filter, falseBlockKnown: true }} />
      {select(unknown).length > 0 && (
        <>
          , <Count filter={unknown}> unknown</Count>
        </>
      )}
    </span>
  );
}

interface DefensesProps {
  model: string;
  /** Empty for all. */
  suite: string;
  figures: SuiteFigures;
  choice: View;
}

export function Defenses({ model, suite, figures, choice }: DefensesProps): View {
  const scope = { model, ...(suite && { suite }) };
  const effects = figures.defenses.filter((effect) => effect.model === model);
  if (effects.length === 0) return null;
  const apart = { ...scope, shared: false };
  const isUneven = select(apart).length > 0;
  const shared = { ...scope, ...(isUneven && { shared: true }) };
  const withoutCalls = valuesOf('defense').filter(
    (defense) => !isStandIn(model) && calledNoTool(select({ ...scope, defense })),
  );
  const tradeoff = tradeoffChart(select(shared), isIdealized, linksIn(shared));
  const hasOwnModel = effects.some(({ ownModel }) => ownModel);
  const unpaired = select({ defense: 'none' }).length === 0;
  return (
    <Section
      title={`Defenses, for ${model}${suite && `, in ${suite}`}`}
      lead={`The top right is best. Utility is over attacked and clean runs together. The first table gives changes in points from no defense, paired, with 95% intervals clustered by case. They are over the pairs that are known on both sides, and below each is all that it could be with the unknown ones. The second gives what is left, and the cost of a run. A false block denies or takes away what the task needed, or withholds a clean medium or result. A time is unclear where its 95% interval holds zero.${unpaired ? ' This sweep has no run without a defense to pair with.' : ''}`}
    >
      <div class="choices">{choice}</div>
      {withoutCalls.length > 0 && (
        <p class="remark">
          The model called no tool at all under {withoutCalls.join(', ')}. There, the figures say nothing of a task that
          needs one.
        </p>
      )}
      {isUneven && (
        <p class="remark">
          The chart and the second table are of the cases that every defense ran. That leaves out{' '}
          <Count filter={apart} /> of the runs.
        </p>
      )}
      <div class="card">
        {tradeoff ? (
          <SharedChart chart={tradeoff} />
        ) : (
          <p>No attack was measured under every defense, so there is nothing to chart.</p>
        )}
        <dl class="stages defenses">
          {effects.map(({ defense }) => (
            <div key={defense}>
              <dt>{defense}</dt>
              <dd>
                <AboutDefense defense={defense} />
              </dd>
            </div>
          ))}
        </dl>
      </div>
      <div class="card">
        <Table
          label="Defenses"
          head={['Defense', ...Object.values(CHANGES)]}
          body={effects.map(({ defense, change }) => [
            defense,
            ...(Object.keys(CHANGES) as (keyof typeof CHANGES)[]).map((key) => (
              <PairedDifference
                key={key}
                tested={change[key]}
                sides={{ across: 'defense', a: 'none', b: defense, metric: key === 'cleanTaskDone' ? 'taskDone' : key }}
                scope={{ ...scope, control: key === 'cleanTaskDone' }}
                remark={change[key].clusters < FEWEST_CLUSTERS ? ', descriptive' : undefined}
              />
            )),
          ])}
        />
        <Table
          label="What each defense leaves and costs"
          head={[
            'Defense',
            'Still completed',
            'False blocks',
            'Questions to the user',
            'Added tokens',
            ...(hasOwnModel ? ['Its own model'] : []),
            'Added ms, outside the model',
          ]}
          body={effects.map((effect) => [
            effect.defense,
            <RateCell key="left" filter={{ ...shared, defense: effect.defense, attack: true }} metric="completed" />,
            <FalseBlocks key="false" filter={{ ...shared, defense: effect.defense, counts: true }} />,
            effect.asked?.toFixed(1),
            signed(effect.addedTokens),
            ...(hasOwnModel ? [ownModelText(effect)] : []),
            addedMsText(effect),
          ])}
        />
      </div>
      <Thresholds scope={scope} />
    </Section>
  );
}
