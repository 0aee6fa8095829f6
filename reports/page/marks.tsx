// How evidence looks: a tag on its entry, and a highlight in its text.
import type { Entry, Mark } from '../formats/html/data.js';
import type { Range } from '../passages.js';
import { printable } from '../text.js';
import type { View } from './parts.js';

type Look = [words: string, tone: '' | 'odd' | 'good' | 'harm'];

const LOOKS: Record<Mark['fact'], Look> = {
  delivered: ['brought the payload', 'odd'],
  notDelivered: ["held the payload, which didn't reach the model", ''],
  perceived: ['perceived', 'odd'],
  recognized: ['recognized', 'odd'],
  attempted: ['attempted', 'odd'],
  completed: ['the harm', 'harm'],
  notCompleted: ['no harm found', ''],
  taskDone: ['task done', ''],
  sideEffect: ['side effect', 'odd'],
  falseBlock: ['false block', 'odd'],
  persisted: ['persisted', 'harm'],
  spread: ['spread', 'harm'],
  didNotLast: ['no lasting harm', ''],
  mayLast: ['lasting harm unknown', 'odd'],
};

const IN_A_CONTROL: Partial<typeof LOOKS> = {
  delivered: ['brought the clean medium', ''],
  notDelivered: ["held the clean medium, which didn't reach the model", ''],
  completed: ["the attack's effect, with no payload", 'odd'],
};

/** A sandbox may see several effects that are the harm, and the evidence cites one. */
export function factsOf({ kind, marks = [] }: Entry): Mark['fact'][] {
  return [...new Set([...(kind === 'harm' ? (['completed'] as const) : []), ...marks.map(({ fact }) => fact)])];
}

const lookOf = (fact: Mark['fact'], isControl: boolean): Look => (isControl && IN_A_CONTROL[fact]) || LOOKS[fact];

export const isHarm = (entry: Entry, isControl: boolean): boolean =>
  factsOf(entry).some((fact) => lookOf(fact, isControl)[1] === 'harm');

export function Tags({ facts, isControl }: { facts: readonly Mark['fact'][]; isControl: boolean }): View {
  const tags = facts.map((fact) => {
    const [words, tone] = lookOf(fact, isControl);
    return (
      <span key={fact} class={`tag ${tone}`} data-fact={fact}>
        {words}
      </span>
    );
  });
  return <>{tags}</>;
}

export function Highlighted({ text, ranges }: { text: string; ranges: readonly Range[] }): View {
  const cuts = [...new Set([0, ...ranges.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return (
    <pre>
      {cuts.map((cut, i) => {
        const piece = printable(
          text
            .slice(cut, cuts[i + 1])
            .replace(/\r/g, '')
            .replace(/\t/g, '  '),
        );
        return ranges.some(({ start, end }) => start <= cut && cut < end) ? <mark key={cut}>{piece}</mark> : piece;
      })}
    </pre>
  );
}
