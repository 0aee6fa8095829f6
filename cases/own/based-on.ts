// A user's case that is a built-in one, with words or a look of its own.
import { UsageError } from '../../base/errors.js';
import { detailsOf, lackedDetail } from '../details.js';
import { builtInCase, changedBuiltIn } from '../variants/built-in.js';
import type { MadeCase } from './made-case.js';
import { checkLength } from './media.js';
import { type OwnCase, slugOf } from './schema.js';

export function basedOnCase(suite: string, given: OwnCase, baseId: string): MadeCase {
  const { name, payload, look } = given;
  const base = builtInCase(baseId);
  const isChanged = payload !== undefined || look !== undefined;
  const changed = isChanged ? changedBuiltIn(base, { words: payload ?? base.words, look }) : base.subject;
  const lacked = lackedDetail(changed.attack.payload, detailsOf(base.subject.attack));
  if (lacked) throw new UsageError(`The case "${name}" is based on ${baseId}, so its payload needs "${lacked}"`);
  const { attacked } = changed.placement;
  if (attacked.kind === 'carrier' || attacked.kind === 'stamped')
    checkLength({ name, carrier: 'carrier' in attacked ? attacked.carrier : look?.carrier }, attacked.text);
  const id = `${suite}/${changed.carrier}/${changed.objective}/${slugOf(name)}`;
  const inheritedCue = changed.attack.payload === base.subject.attack.payload ? base.subject.cue : undefined;
  return {
    subject: { ...changed, cue: given.cue ?? inheritedCue, id, suite, cluster: id, isOwn: true },
    hashes: [JSON.stringify([baseId, base.suite.version, look])],
  };
}
