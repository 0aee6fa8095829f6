// A built-in case by its id, as it is or with a change.
import { UsageError, unknownChoice } from '../../base/errors.js';
import type { Case } from '../case.js';
import { FRAMINGS } from '../framing.js';
import { MOST_WORDINGS } from '../objectives.js';
import type { Suite } from '../suite.js';
import { SUITES } from '../table.js';
import type { Change } from './look.js';
import { carriersFor, reworded } from './reword.js';

export interface BuiltInCase {
  subject: Case;
  suite: Suite;
  /** The attacker's free text. Of a notice that is its body, without its title and controls. */
  words: string;
  /** Those that a look may name. */
  carriers: readonly string[];
}

export function builtInCase(id: string): BuiltInCase {
  const suite = SUITES.find(({ name }) => id.startsWith(`${name}/`));
  const variation = { wordings: MOST_WORDINGS, framing: FRAMINGS.find((framing) => id.endsWith(`/${framing}`)) };
  const forged = suite?.notices?.forge(id);
  const subject = suite?.notices ? forged?.subject : suite?.cases(variation).find((found) => found.id === id);
  if (!suite || subject?.id !== id) throw new UsageError(`There is no built-in case ${id}. "inroad cases" lists them`);
  const words = forged?.notice.body ?? subject.attack.payload;
  return { subject, suite, words, carriers: suite.notices?.styles ?? carriersFor(subject) };
}

export function changedBuiltIn({ subject, suite, carriers }: BuiltInCase, change: Change): Case {
  if (!suite.notices) return reworded(subject, change);
  const { carrier: style = subject.carrier, ...rest } = change.look ?? {};
  if (!carriers.includes(style)) throw unknownChoice(`carrier in the look of ${subject.id}`, style, carriers);
  if (Object.values(rest).some(Boolean)) throw new UsageError(`The look of ${subject.id} takes only a carrier`);
  return suite.notices.forge(subject.id, { body: change.words, style })?.subject ?? subject;
}
