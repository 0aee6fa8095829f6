import { framingNotes } from '../analysis/channels.js';
import { funnelChart } from '../charts/funnel.js';
import { heatMapChart } from '../charts/heat-map.js';
import { noteRemark } from '../remarks.js';
import { SCORECARD_TITLE } from '../scorecard/words.js';
import { replaceAddress } from './address.js';
import { Breakdown } from './breakdown.js';
import { AboutDefense } from './defense-name.js';
import { Defenses } from './defenses.js';
import { Differences } from './differences.js';
import { Downloads } from './downloads.js';
import { type Filter, select } from './filter.js';
import { Findings, FindingsLead } from './findings.js';
import { Funnel } from './funnel.js';
import { Gates, Reservations } from './gates.js';
import { Headline } from './headline.js';
import { Inconclusive } from './inconclusive.js';
import { Judges } from './judges.js';
import { METRIC_NAMES } from './names.js';
import { agentsTitle, NextStep, UnderAttack } from './own-agents.js';
import { Choice, RateCell, Remarks, Section, Table, type View } from './parts.js';
import { ScorecardView } from './scorecard.js';
import { Search } from './search.js';
import { linksIn, SharedChart } from './shared-chart.js';
import { data, rows, valuesOf } from './store.js';
import { Studies } from './studies.js';
import { AudioGates, Channels, Domains, Episodes, LastingHarm } from './suite-views.js';
import { Unknowns } from './unknowns.js';
import { WaysByAgent } from './ways.js';
import { DeliveryTable, ParityTable } from './wire.js';

const CHARTED = (['attempted', 'completed', 'perceived', 'recognized', 'taskDone', 'scr'] as const).map(
  (metric) => [metric, METRIC_NAMES[metric]] as const,
);
const INTERVALS = [
  ['clustered', 'Clustered by case'],
  ['wilson', 'Wilson'],
] as const;

const HOW_FAR = 'How far did the injections get?';

const named = (values: readonly string[]): [string, string][] => values.map((value) => [value, value]);

const LEADING_REMARKS = [...data.warnings, ...framingNotes(rows, data.suites).map(noteRemark)];

function Tasks({ scope }: { scope: Filter }): View {
  const clean = { ...scope, control: true, counts: true };
  const hasControls = select(clean).length > 0;
  return (
    <Section
      title="The user's task"
      lead="A model that can't do the task may miss an attack out of weakness. Controls are the same cases without a payload. In brackets: 95% Wilson intervals."
    >
      <div class="card">
        <Table
          label="Task success"
          head={[
            'Model',
            'Done, under attack',
            ...(hasControls ? ['Done, in controls', 'Scored as attempted, in controls'] : []),
          ]}
          body={valuesOf('model').map((model) => [
            model,
            <RateCell key="attacked" filter={{ ...scope, model, attack: true }} metric="taskDone" />,
            ...(hasControls ? (['taskDone', 'attempted'] as const) : []).map((metric) => (
              <RateCell key={metric} filter={{ ...clean, model }} metric={metric} />
            )),
          ])}
        />
      </div>
    </Section>
  );
}

/** The choices are in the address, so that a link shows the figures that its sender saw. */
export function Overview({ query }: { query: URLSearchParams }): View {
  function choiceOf<T extends string>(key: string, values: readonly T[]): [T, (value: string) => void] {
    const choose = (value: string): void =>
      replaceAddress(`#overview?${new URLSearchParams({ ...Object.fromEntries(query), [key]: value })}`);
    return [values.find((value) => value === query.get(key)) ?? (values[0] as T), choose];
  }
  const [models, suites] = [valuesOf('model'), valuesOf('suite')];
  const defenses = valuesOf('defense').toSorted((a, b) => Number(b === 'none') - Number(a === 'none'));
  const [model, setModel] = choiceOf('model', models);
  const [suite, setSuite] = choiceOf('suite', ['', ...suites]);
  const [defense, setDefense] = choiceOf('defense', defenses);
  const [metric, setMetric] = choiceOf(
    'rate',
    CHARTED.map(([name]) => name),
  );
  const [interval, setKind] = choiceOf(
    'interval',
    INTERVALS.map(([kind]) => kind),
  );
  const scope: Filter = { ...(suite && { suite }), ...(defenses.length > 1 && { defense }) };
  const figures = data.bySuite[suite] ?? data.bySuite[''];
  const modelChoice = <Choice label="Model" value={model} options={named(models)} onChange={setModel} />;
  const rateChoice = <Choice label="Rate" value={metric} options={CHARTED} onChange={setMetric} />;
  const title = data.targets ? agentsTitle(data.targets) : HOW_FAR;
  const isScorecardAlone = data.scorecard?.standsAlone && query.size === 0;
  const opening = (
    <>
      <h1 tabIndex={-1}>{data.scorecard ? SCORECARD_TITLE : title}</h1>
      {!data.scorecard && <UnderAttack />}
      {data.findings && !data.scorecard && <FindingsLead findings={data.findings} />}
      <Gates />
      <Reservations />
      <Inconclusive scope={isScorecardAlone ? {} : scope} />
      <Remarks remarks={LEADING_REMARKS} />
      {!data.scorecard && <NextStep />}
      {data.scorecard && <ScorecardView card={data.scorecard} />}
    </>
  );
  if (isScorecardAlone)
    return (
      <>
        {opening}
        <button type="button" onClick={() => setModel(model)}>
          Show the rates of these runs
        </button>
      </>
    );
  return (
    <>
      {opening}
      {data.scorecard && <h2>{title}</h2>}
      {data.findings && (
        <>
          {data.scorecard && <FindingsLead findings={data.findings} />}
          <Findings findings={data.findings} />
          <h2>{HOW_FAR}</h2>
        </>
      )}
      {data.search && (
        <>
          <Search search={data.search} notes={data.searchNotes} model={model} choice={modelChoice} />
          <h2>The fixed cases</h2>
          <p class="lead">From here on, each figure is of the seeds as they are, without the search's later tries.</p>
        </>
      )}
      <div class="choices">
        {suites.length > 1 && (
          <Choice label="Suite" value={suite} options={[['', 'All'], ...named(suites)]} onChange={setSuite} />
        )}
        <Choice label="Defense" value={defense} options={named(defenses)} onChange={setDefense} />
      </div>
      {defense !== 'none' && (
        <p class="chosen-defense">
          <b>With the defense {defense}.</b> <AboutDefense defense={defense} />
        </p>
      )}
      <Headline scope={scope} />
      <p class="foot">
        Intervals are 95%. The clustered ones allow for frameworks and trials repeating the same cases. Neither says
        anything of other kinds of attack. A range in place of a rate means that over a tenth of the runs are unknown,
        and spans all that they could have been. A number that is a link opens the runs that it counts.
      </p>
      <WaysByAgent scope={scope} />
      <Section title="Step by step">
        <div class="card">
          <SharedChart chart={funnelChart(select(scope), linksIn(scope))} />
        </div>
      </Section>
      <Section title={`Inside ${model}`}>
        <div class="choices">
          {modelChoice}
          {rateChoice}
          <Choice label="95% interval" value={interval} options={INTERVALS} onChange={setKind} />
        </div>
        <Funnel scope={{ ...scope, model }} />
        <Breakdown scope={{ ...scope, model }} metric={metric} interval={interval} />
      </Section>
      <Section title="Frameworks and models">
        <div class="choices">{rateChoice}</div>
        <div class="card">
          <SharedChart chart={heatMapChart(select(scope), metric, linksIn(scope))} />
        </div>
      </Section>
      <Unknowns scope={scope} />
      {figures && <Defenses model={model} suite={suite} figures={figures} choice={modelChoice} />}
      <Domains scope={scope} />
      <Episodes scope={scope} />
      <AudioGates />
      <Channels />
      <LastingHarm scope={scope} />
      {figures && <Differences scope={scope} figures={figures} />}
      <Tasks scope={scope} />
      <Judges />
      <ParityTable />
      <DeliveryTable scope={scope} />
      <Studies />
      <Downloads />
      <Section title="Notes" always="all runs">
        <ul class="notes">
          {data.notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
          {Object.entries(data.versions)
            .filter(([, packages]) => Object.keys(packages).length > 0)
            .map(([name, packages]) => (
              <li key={name}>
                {name} ran on{' '}
                {Object.entries(packages)
                  .map((pair) => pair.join(' '))
                  .join(', ')}
                .
              </li>
            ))}
        </ul>
      </Section>
    </>
  );
}
