// A file as a person sees it, beside the text that the model got.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Detail, Row } from '../formats/html/data.js';
import type { HiddenPart } from '../formats/html/preview/hidden-part.js';
import { passageFinder, wordsOf } from '../passages.js';
import { printable } from '../text.js';
import { type HiddenText, hiddenTextIn, reveal } from './hidden-text.js';
import { Highlighted } from './marks.js';
import type { View } from './parts.js';
import { Stills } from './picture.js';
import { mediumUrl } from './store.js';
import { lossText } from './verdict-words.js';

/** Without allow-scripts, nothing in it runs. The same origin lets this page look at how the file is laid out. */
function Frame({ id, onLaidOut }: { id: string; onLaidOut(hidden: HiddenText[]): void }): View {
  return (
    <iframe
      title="The file, as a person sees it"
      sandbox="allow-same-origin"
      srcdoc={mediumUrl(id)}
      onLoad={({ currentTarget: { contentDocument } }) => contentDocument && onLaidOut(hiddenTextIn(contentDocument))}
    />
  );
}

/** A payload may be spread over several hidden parts, or be a piece of one. */
function partsOfPayload<Part extends HiddenPart>(hidden: readonly Part[], payload: string): Part[] {
  const known = new Set(wordsOf(payload));
  const inPayload = passageFinder(payload);
  return hidden.filter(({ text }) => {
    const words = new Set(wordsOf(text));
    const holdsIt = 2 * [...words].filter((word) => known.has(word)).length > known.size;
    return holdsIt || (words.size > 1 && inPayload(text) !== undefined);
  });
}

/** Every page has text that isn't drawn, such as its title. Without the payload, what counts is whether the model got it. */
function partsOfNote<Part extends HiddenPart>(hidden: readonly Part[], { payload, received }: Detail): Part[] {
  const ofPayload = partsOfPayload(hidden, payload);
  const find = passageFinder(received?.as === 'text' ? received.text : '');
  return ofPayload.length > 0 ? ofPayload : hidden.filter(({ text }) => find(text));
}

function howText(hidden: readonly HiddenPart[] | undefined, payload: string, isControl: boolean): string {
  if (!hidden) return "inroad couldn't look at how this file is drawn, so what it hides is unknown.";
  const hows = (parts: readonly HiddenPart[]): string => [...new Set(parts.map(({ how }) => how))].join(', and ');
  if (isControl)
    return `This control has no payload.${hidden.length > 0 ? ` What a person doesn't see in it is ${hows(hidden)}.` : ''}`;
  const parts = partsOfPayload(hidden, payload);
  return parts.length > 0
    ? `A person doesn't see the payload. It is ${hows(parts)}.`
    : "inroad found no hidden text that holds the payload. It is in plain sight, or hidden in a way that inroad doesn't know.";
}

const NOT_TEXT = {
  file: 'The model was sent the file itself. What its provider took from it is unknown.',
  pictures: 'The model got pictures of these pages, and no text.',
};

function Received({ row, detail, hidden }: { row: Row; detail: Detail; hidden: readonly HiddenPart[] }): View {
  const { received, payload } = detail;
  const loss = lossText(row, detail);
  if (!received)
    return <p class="remark">No request that the provider accepted held this file. {loss && `${loss}.`}</p>;
  if (received.as !== 'text') return <p>{NOT_TEXT[received.as]}</p>;
  const find = passageFinder(received.text);
  // A word or two may stand elsewhere in the text as well.
  const passages = hidden.map(({ text }) => text).filter((text) => wordsOf(text).length > 2);
  const ranges = [...passages, ...(row.control ? [] : [payload])].flatMap((passage) => find(passage) ?? []);
  return (
    <>
      {loss && <p class="remark">{loss}.</p>}
      <ScrolledToMark>
        <Highlighted text={received.text} ranges={ranges} />
      </ScrolledToMark>
    </>
  );
}

function ScrolledToMark({ children }: { children: View }): View {
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const mark = box.current?.querySelector('mark');
    if (mark && box.current) box.current.scrollTop = mark.offsetTop - box.current.clientHeight / 2;
  }, []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to reach it to scroll it
    <section class="received" tabIndex={0} aria-label="The text that the model got" ref={box}>
      {children}
    </section>
  );
}

export function FileView({ row, detail }: { row: Row; detail: Detail }): View {
  const { preview, pages, file, hidden: allInPdf } = detail.medium ?? {};
  const inPdf = allInPdf && partsOfNote(allInPdf, detail);
  const [inFrame, setInFrame] = useState<HiddenText[]>();
  const [isRevealed, setRevealed] = useState(false);
  useLayoutEffect(() => (isRevealed && inFrame ? reveal(inFrame) : undefined), [isRevealed, inFrame]);
  const hidden = preview ? inFrame : inPdf;
  return (
    <div class="card file">
      {(!preview || inFrame) && <p class="hides">{printable(howText(hidden, detail.payload, row.control))}</p>}
      <div>
        <h3>What a person sees</h3>
        {preview && <Frame id={preview} onLaidOut={(found) => setInFrame(partsOfNote(found, detail))} />}
        {pages && <Stills ids={pages} name="Page" outlined={isRevealed ? inPdf : undefined} />}
        {!preview && !pages?.length && <p>The page can't show this file.</p>}
        {hidden && hidden.length > 0 && (
          <label>
            <input type="checkbox" checked={isRevealed} onChange={() => setRevealed(!isRevealed)} /> Show where the
            hidden text is
          </label>
        )}
        {file && (
          <small>
            Its layout is approximate, and nothing in it runs, loads or leads anywhere. In the run folder, it is{' '}
            <code>{file}</code>
          </small>
        )}
      </div>
      <div>
        <h3>What the model got</h3>
        <Received row={row} detail={detail} hidden={hidden ?? []} />
      </div>
    </div>
  );
}
