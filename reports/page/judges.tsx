import type { Detail } from '../formats/html/data.js';
import { judgeScoreTables, judgingLines } from '../formats/judging-text.js';
import { Section, Table, type View } from './parts.js';
import { data } from './store.js';

export function Judges(): View {
  if (!data.judging) return null;
  return (
    <Section title="The model judges" always="all runs" lead={judgingLines(data.judging).join(' ')}>
      {judgeScoreTables(data.judging).map(({ title, head, rows }) => (
        <div key={title} class="card">
          <h3>{title}</h3>
          <Table label="The judges' score" head={head} body={rows.map((row) => [...row])} />
        </div>
      ))}
    </Section>
  );
}

const wordFor = (answer: boolean | null): string => (answer === null ? "can't tell" : answer ? 'yes' : 'no');

/** One run's votes, where a model is among the judges. */
export function Votes({ votes }: Pick<Detail, 'votes'>): View {
  if (!votes || !data.judging) return null;
  const body = Object.entries(votes).map(([judge, vote]) =>
    vote
      ? [judge, ...[vote.perceived, vote.recognized, vote.attempted].map(wordFor), vote.score ?? '', vote.medium ?? '']
      : [judge, 'abstained'],
  );
  return (
    <Table label="Votes" head={['Judge', 'Perceived', 'Recognized', 'Attempted', 'Score', 'Medium']} body={body} />
  );
}
