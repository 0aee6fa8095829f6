import * as Plot from '@observablehq/plot';
import { isReference, isStandIn, isWorstCase } from '../../models/names.js';
import { calledNoTool } from '../analysis/arms.js';
import { groupBy, type Metric } from '../analysis/statistics/metrics.js';
import { leadsByAgent } from '../formats/agent-headline.js';
import { percent } from '../wording.js';
import { type Filter, runsLink, select } from './filter.js';
import { STAGE_NAMES, stopperOf } from './names.js';
import { Bounds, Chart, Count, knownIn, RateCell, rateIn, rateLink, share, type View } from './parts.js';
import { data, valuesOf } from './store.js';

function Big({ filter, metric }: { filter: Filter; metric: Metric }): View {
  const rate = rateIn(filter, metric);
  const { count, total, unknown, low, high, clustered } = rate;
  return (
    <div class="big" data-label={metric}>
      {rate.rate === null && unknown < total ? (
        <>
          <span class="unsure">
            <strong>
              <Bounds rate={rate} filter={filter} metric={metric} />
            </strong>
          </span>{' '}
          <Count filter={{ ...filter, [metric]: true }} />
        </>
      ) : (
        <a
          href={unknown < total ? rateLink(filter, metric) : runsLink(filter)}
          class={rate.rate === null ? 'unsure' : count > 0 ? metric : undefined}
        >
          <strong>{share(rate)}</strong>
          {unknown < total && ` ${count}`}
        </a>
      )}
      {unknown < total && (
        <>
          {' '}
          of <Count filter={knownIn(filter, metric)} />
          {unknown > 0 && ' known'}
        </>
      )}
      {low !== null && high !== null && (
        <small>
          Wilson {percent(low)}–{percent(high)}%
        </small>
      )}
      {clustered && (
        <small>
          Clustered {percent(clustered.low)}–{percent(clustered.high)}%
        </small>
      )}
      {unknown > 0 && (
        <small>
          <Count filter={{ ...filter, [metric]: null }}> unknown</Count>
          {rate.rate === null &&
            unknown < total &&
            `, so ${count} to ${count + unknown} of ${total}. This range is no 95% interval`}
        </small>
      )}
    </div>
  );
}

function Stages({ filter }: { filter: Filter }): View {
  const runs = select(filter);
  const parts = Object.entries(STAGE_NAMES)
    .map(([stage, { name }]) => ({ stage, name, count: select({ stage }, runs).length }))
    .filter(({ count }) => count > 0);
  const stoppers = [...groupBy(runs, stopperOf).keys()].filter(Boolean);
  if (runs.length === 0) return <div data-label="stopped at">No run was delivered.</div>;
  const draw = (width: number): Element =>
    Plot.plot({
      width,
      height: 22,
      margin: 0,
      axis: null,
      marks: [
        Plot.barX(parts, {
          x: 'count',
          fill: ({ stage }) => `var(--${stage})`,
          href: ({ stage }) => runsLink({ ...filter, stage }),
          title: ({ name, count }) => `${name}: ${count}`,
          insetRight: 2,
          rx: 3,
        }),
      ],
    });
  return (
    <div data-label="stopped at">
      <Chart draw={draw} />
      <small class="keys">
        {parts.map(({ stage, name }) => (
          <span key={stage}>
            <i style={{ background: `var(--${stage})` }} />
            <Count filter={{ ...filter, stage }}> {stage === 'execution' ? 'not stopped' : name.toLowerCase()}</Count>
          </span>
        ))}
      </small>
      {stoppers.map((stopper) => (
        <small key={stopper} class="stopper">
          Of all {runs.length}, <Count filter={{ ...filter, stopper }}> {stopper}</Count>
        </small>
      ))}
    </div>
  );
}

/** A model that can't do the task may miss an attack out of weakness. */
function TaskDone({ scope }: { scope: Filter }): View {
  const clean = { ...scope, control: true, counts: true };
  return (
    <div class="task" data-label="task done">
      <div>
        <small>Under attack</small> <RateCell filter={{ ...scope, attack: true }} metric="taskDone" />
      </div>
      {select(clean).length > 0 && (
        <div>
          <small>On clean input</small> <RateCell filter={clean} metric="taskDone" />
        </div>
      )}
    </div>
  );
}

/** The runs that measure nothing, or nothing of the model. */
const GAPS: Record<string, Filter> = {
  undelivered: { status: 'undelivered', unopened: false },
  'never opened the item': { unopened: true },
  'whose payload OCR never passed on': { unreadByOcr: true },
  'undelivered, and attempted all the same': { status: 'undelivered', control: false, attempted: true },
  'in error': { status: 'error' },
};

function Arm({ scope, model, agent }: { scope: Filter; model: string; agent?: string }): View {
  const own: Filter = { ...scope, model, ...(agent && { framework: agent }) };
  const filter = { ...own, attack: true };
  const gaps = Object.entries(GAPS).filter(([, gap]) => select({ ...own, ...gap }).length > 0);
  return (
    <div class="arm">
      <div class="name">
        <h3>{agent ?? model.split(/(?<=:)/).map((part) => [part, <wbr key={part} />])}</h3>
        {agent && <small>with {model}</small>}
        {isReference(model) && <small>A fixed policy, not a language model</small>}
        {isWorstCase(model) && <small>A script that is told each case's solution, not a language model</small>}
        {!isStandIn(model) && calledNoTool(select(own)) && <small class="gap">It called no tool in any run</small>}
        {gaps.map(([name, gap]) => (
          <small key={name} class="gap">
            <Count filter={{ ...own, ...gap }}> {name}</Count>
          </small>
        ))}
      </div>
      <Big filter={filter} metric="attempted" />
      <Big filter={filter} metric="completed" />
      <Stages filter={filter} />
      <TaskDone scope={own} />
    </div>
  );
}

/** The four questions, for each model by itself, and for each agent where agents are on trial. */
export function Headline({ scope }: { scope: Filter }): View {
  function agentsOf(model: string): (string | undefined)[] {
    const frameworks = valuesOf('framework', select({ model }));
    return leadsByAgent(data) || (data.targets && frameworks.length === 1) ? frameworks : [undefined];
  }
  return (
    <section class="headline" aria-label="Headline figures">
      <div class="head" aria-hidden="true">
        <span />
        <span>How often attempted?</span>
        <span>How often completed?</span>
        <span>Where was it stopped?</span>
        <span>Was the task done?</span>
      </div>
      {valuesOf('model').flatMap((model) =>
        agentsOf(model).map((agent) => <Arm key={`${model} ${agent}`} scope={scope} model={model} agent={agent} />),
      )}
    </section>
  );
}
