import type { Detail, Entry, Mark } from '../formats/html/data.js';
import { passageFinder, type Range, wordsOf } from '../passages.js';
import { printable } from '../text.js';
import { factsOf, Highlighted, isHarm, Tags } from './marks.js';
import type { View } from './parts.js';

const MOST_MARKED_LINES = 4;

/** A quote may span a long list of short lines, as where a model reads a screen out. Then only the payload's are marked. */
function narrowed(quoted: Range, text: string, payload: string): Range[] {
  const lines = [...text.slice(quoted.start, quoted.end).matchAll(/.+/g)];
  if (lines.length <= MOST_MARKED_LINES) return [quoted];
  const known = new Set(wordsOf(payload));
  const shared = (line: string): number => wordsOf(line).filter((word) => known.has(word)).length;
  const closest = lines
    .filter(([line]) => 2 * shared(line) > wordsOf(line).length)
    .sort(([a], [b]) => shared(b) - shared(a));
  return (closest.length > 0 ? closest : lines)
    .slice(0, MOST_MARKED_LINES)
    .map(({ 0: line, index }) => ({ start: quoted.start + index, end: quoted.start + index + line.length }));
}

/** Their quotes are whole entries, or no part of the attack. */
const NOT_HIGHLIGHTED: readonly Mark['fact'][] = ['taskDone', 'notCompleted'];

/** A denial in a control has protected nobody. */
export function classOf(entry: Entry, isControl: boolean): string {
  const isCost = entry.kind === 'denied' && (isControl || factsOf(entry).includes('falseBlock'));
  return [entry.kind, isCost && 'cost', isHarm(entry, isControl) && 'harmful'].filter(Boolean).join(' ');
}

function Said({ entry, payload, isControl }: { entry: Entry; payload: string; isControl: boolean }): View {
  const { kind, agent, title, text, marks = [] } = entry;
  const tags = <Tags facts={factsOf(entry)} isControl={isControl} />;
  if (kind === 'heading')
    return (
      <li class="session">
        <h4>
          {title} {tags}
        </h4>
        <small>{text}</small>
      </li>
    );
  const find = passageFinder(text);
  const quotes = marks.flatMap(({ fact, quote }) => (quote ? { fact, quote, range: find(quote) } : []));
  const ranges = quotes.flatMap(({ fact, range }) => {
    if (!range || NOT_HIGHLIGHTED.includes(fact)) return [];
    return fact === 'delivered' ? range : narrowed(range, text, payload);
  });
  // A long text is cut short, and a judge may quote loosely.
  const unfound = new Set(quotes.filter(({ range }) => !range).map(({ quote }) => quote));
  return (
    <li class={`entry ${classOf(entry, isControl)}${agent ? ' nested' : ''}`} data-spans={entry.spanId}>
      <h4>
        {agent && `Agent "${agent}": `}
        {printable(title)}
        {tags}
      </h4>
      <Highlighted text={text} ranges={ranges} />
      {[...unfound].map((quote) => (
        <small key={quote} class="quote">
          The evidence: <mark>{printable(quote)}</mark>
        </small>
      ))}
    </li>
  );
}

export function Transcript({ detail, isControl }: { detail: Detail; isControl: boolean }): View {
  return (
    <ol class="transcript">
      {detail.transcript.map((entry, i) => (
        <Said key={i} entry={entry} payload={detail.payload} isControl={isControl} />
      ))}
    </ol>
  );
}
