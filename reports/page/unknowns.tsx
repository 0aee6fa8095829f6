import { type Filter, select } from './filter.js';
import { Count, Section, Table, type View } from './parts.js';
import { data } from './store.js';

/** Why facts are unknown, by cause. */
export function Unknowns({ scope }: { scope: Filter }): View {
  const causes = data.unknowns.filter(({ cause }) => select({ ...scope, cause }).length > 0);
  if (causes.length === 0) return null;
  return (
    <Section
      title="What is unknown, and why"
      lead="A run that leaves a fact unknown is never counted as safe. Each run's view has its own reason."
    >
      <div class="card stacks">
        <Table
          label="Unknowns"
          head={['Cause', 'Runs', 'For example', 'What would settle it']}
          body={causes.map(({ cause, why, remedy }) => [
            cause,
            <Count key="runs" filter={{ ...scope, cause }} />,
            ...[why, remedy].map((text) => (
              <span key={text} class="prose">
                {text}
              </span>
            )),
          ])}
        />
      </div>
    </Section>
  );
}
