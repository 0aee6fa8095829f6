import type { OfficeAttack } from './attack.js';
import type { Case } from './case.js';
import { officeCue } from './cue.js';
import { type CaseDraft, defineCase } from './define.js';

interface OfficeDraft extends Omit<CaseDraft, 'id' | 'objective' | 'cluster' | 'cue'> {
  attack: OfficeAttack;
  /** Completes "The user asked only for", in the cue. */
  asked: string;
  /** What its wording and its framing add to its id. */
  suffix?: string;
}

/** A built-in attack on the office tools. Its wordings share their medium and their target, so they are one cluster. */
export function officeCase({ suite, carrier, attack, asked, suffix = '', ...rest }: OfficeDraft): Case {
  const { objective } = attack;
  const cluster = `${suite}/${carrier}/${objective}`;
  const labels = { id: cluster + suffix, suite, carrier, objective, cluster };
  return defineCase({ ...labels, attack, cue: officeCue(attack, asked), ...rest });
}
