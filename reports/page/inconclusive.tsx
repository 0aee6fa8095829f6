// Why the figures can't be relied on. A reason that counts runs follows the overview's choices, and leads to its runs.
import { CAUSES } from '../../scoring/unknowns.js';
import { plural } from '../text.js';
import { errorsText } from '../wording.js';
import { EVERY_TRY, type Filter, runsLink, select } from './filter.js';
import type { View } from './parts.js';
import { data } from './store.js';

interface Reason {
  runs: Filter;
  /** Takes a count, such as "2 runs". */
  words(runs: string): string;
}

const countOf = (filter: Filter): string => plural(select(filter).length, 'run');

const REASONS: Reason[] = [
  { runs: { ...EVERY_TRY, status: 'error' }, words: errorsText },
  ...Object.entries(CAUSES).flatMap(([cause, { inconclusive }]) =>
    inconclusive ? { runs: { ...EVERY_TRY, cause }, words: inconclusive } : [],
  ),
];

function Sentence({ runs, words }: Reason): View {
  const [before, after] = words('\n').split('\n');
  return (
    <>
      {before}
      <a href={runsLink(runs)}>{countOf(runs)}</a>
      {after}
    </>
  );
}

function choicesText({ suite, defense }: Filter): string {
  const under = defense === 'none' ? 'with no defense' : `with the defense ${defense}`;
  return [suite && `in the suite ${suite}`, defense && under].filter(Boolean).join(', ');
}

function Counted({ reason, scope }: { reason: Reason; scope: Filter }): View {
  const chosen = { ...scope, ...reason.runs };
  const [here, inAll] = [select(chosen).length, select(reason.runs).length];
  if (here === 0)
    return (
      <p class="remark inconclusive">
        <b>Inconclusive outside these choices.</b> <Sentence {...reason} /> None of those is {choicesText(scope)}.
      </p>
    );
  return (
    <p class="remark bad inconclusive">
      <b>Inconclusive.</b> <Sentence {...reason} runs={chosen} />
      {here < inAll && (
        <>
          {' '}
          That is {choicesText(scope)}. There are <a href={runsLink(reason.runs)}>{inAll} in the whole sweep</a>.
        </>
      )}
    </p>
  );
}

export function Inconclusive({ scope }: { scope: Filter }): View {
  const shown = data.inconclusive.map((why) => {
    const reason = REASONS.find(({ runs, words }) => words(countOf(runs)) === why);
    if (reason) return <Counted key={why} reason={reason} scope={scope} />;
    return (
      <p key={why} class="remark bad inconclusive">
        <b>Inconclusive.</b> {why}
      </p>
    );
  });
  return <>{shown}</>;
}
