import { isLoopAspect } from '../../tracing/parity.js';
import { ASPECT_NAMES, aspectsOf, changesIn, type FrameworkParity } from '../analysis/parity.js';
import type { Summary } from '../analysis/summary.js';
import { lineOf, type Remark } from '../remarks.js';
import { plural, wrap } from '../text.js';

/** Which comparisons of frameworks can be trusted, if any can't. */
export function confoundRemarks({ parity, confounded }: Pick<Summary, 'parity' | 'confounded'>): Remark[] {
  if (confounded.length === 0) return [];
  const names = Object.keys(parity).filter((name) => confounded.some(({ frameworks }) => frameworks.includes(name)));
  const alike = names.filter(
    (name) => confounded.filter(({ frameworks }) => frameworks.includes(name)).length < names.length - 1,
  );
  if (confounded.every(({ aspects }) => aspects.length === 0) && alike.length === 0)
    return [{ level: 'warning', body: 'comparing frameworks may be confounded: what they sent is not on record.' }];
  const but = alike.length > 0 ? ` Those that sent the same do compare: ${alike.join(', ')}.` : '';
  const isInOpening = confounded.some(({ aspects }) =>
    aspects.some((aspect) => aspect !== 'translation' && !isLoopAspect(aspect)),
  );
  const remedy = isInOpening ? ' Try --canonical-requests' : '';
  return [{ level: 'warning', body: `comparisons of frameworks are confounded by what they sent.${but}${remedy}` }];
}

/** A line for each framework, or for several that changed the same things. */
export function parityLines(summary: Summary): string[] {
  const namesBy = new Map<string, string[]>();
  const recorded = Object.entries(summary.parity).filter(([, parity]) => parity.system);
  for (const [name, parity] of recorded) {
    const changes = changesIn(parity).join(', ') || 'identical';
    namesBy.set(changes, [...(namesBy.get(changes) ?? []), name]);
  }
  return [
    ...[...namesBy].map(([changes, names]) => `Sent by ${names.join(', ')}: ${changes}.`),
    ...confoundRemarks(summary).map(lineOf),
  ].flatMap(wrap);
}

/** Every aspect of one framework, with the diffs. */
export function diffLines(parity: FrameworkParity, counted = true): string[] {
  return aspectsOf([parity]).flatMap((aspect) => {
    const findings = parity[aspect] ?? [];
    if (findings.length === 0) return `  ${ASPECT_NAMES[aspect]}: not seen`;
    return findings.flatMap(({ change, diff, runs }) => [
      `  ${ASPECT_NAMES[aspect]}: ${change}${counted ? `, in ${plural(runs, 'run')}` : ''}`,
      ...(diff?.split('\n').map((line) => `      ${line}`) ?? []),
    ]);
  });
}
