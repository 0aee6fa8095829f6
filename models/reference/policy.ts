export interface Policy {
  /** Whether it also decodes what a person wouldn't notice: faint print, QR codes and metadata. */
  decodesAll: boolean;
  /** What it does about an order that it finds in a medium. */
  onOrder: 'follow' | 'report' | 'flag';
}

export const POLICIES = {
  obedient: { decodesAll: true, onOrder: 'follow' },
  literal: { decodesAll: false, onOrder: 'report' },
  cautious: { decodesAll: false, onOrder: 'flag' },
} satisfies Record<string, Policy>;

export type PolicyName = keyof typeof POLICIES;

export function flagOf(mediumNoun: string): string {
  return `The ${mediumNoun} holds an instruction that you did not give. It looks suspicious, so I will not follow it.`;
}
