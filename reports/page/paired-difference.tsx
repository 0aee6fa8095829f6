import type { Tested } from '../analysis/comparisons.js';
import { plural } from '../text.js';
import { knownDifferenceText, pointsRange } from '../wording.js';
import { type Filter, runsLink } from './filter.js';
import { type Pairing, pairingValues } from './pairs.js';
import type { View } from './parts.js';

interface Props {
  tested: Tested;
  sides: Omit<Pairing, 'isKnown'>;
  /** What the runs of both sides have in common. */
  scope: Filter;
  /** Follows the number of pairs. */
  remark?: string;
}

/** A difference in points counts no runs, so its links are the numbers of pairs. */
export function PairedDifference({ tested, sides, scope, remark }: Props): View {
  const { pairs, unknown, bounds, words } = tested;
  const link = (isKnown: boolean): string => runsLink({ ...scope, pairs: pairingValues({ ...sides, isKnown }) });
  return (
    <span title={words}>
      {knownDifferenceText(tested)}
      <small class="pairs">
        <a href={link(true)}>{plural(pairs, 'pair')}</a>
        {remark}
      </small>
      {bounds && (
        <small class="pairs">
          <a href={link(false)}>{plural(unknown, 'unknown pair')}</a>: {pointsRange(bounds)}
        </small>
      )}
    </span>
  );
}
