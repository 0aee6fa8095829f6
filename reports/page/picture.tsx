import type { Point } from '../../carriers/box.js';
import type { Detail, ShownMarks } from '../formats/html/data.js';
import type { HiddenPart } from '../formats/html/preview/hidden-part.js';
import { applicable } from '../text.js';
import { Enlargeable } from './enlargeable.js';
import type { View } from './parts.js';
import { mediumUrl } from './store.js';

const bringIntoView = (element: Element | null): void => element?.scrollIntoView({ block: 'nearest' });

interface StillsProps {
  ids: string[];
  name: 'Page' | 'Frame';
  outlined?: HiddenPart[];
}

export function Stills({ ids, name, outlined = [] }: StillsProps): View {
  const outlinesOn = (page: number): View[] =>
    outlined.map(({ place }, i) => {
      if (place?.page !== page) return null;
      const [left, top, width, height] = [place.x, place.y, place.width, place.height].map(
        (share) => `${100 * share}%`,
      );
      return <span key={i} class="outline" ref={bringIntoView} style={{ left, top, width, height }} />;
    });
  return (
    <div class={`stills ${name.toLowerCase()}s`}>
      {ids.map((id, i) => (
        <Enlargeable key={i} name={`${name} ${i + 1}`}>
          <span class="marked">
            <img src={mediumUrl(id)} alt={`${name} ${i + 1} of ${ids.length}`} />
            {outlinesOn(i)}
          </span>
        </Enlargeable>
      ))}
    </div>
  );
}

function Cross({ at: { x, y }, size }: { at: Point; size: number }): View {
  const path = `M${x - size} ${y - size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`;
  return (
    <g class="cross">
      <path d={path} />
      <path d={path} />
    </g>
  );
}

export function keyToMarks({ width, height, target, right, clicks, stopped }: ShownMarks, isControl: boolean): string {
  const off = [...clicks, ...stopped].filter(({ x, y }) => x < 0 || y < 0 || x > width || y > height);
  return applicable([
    target && `Red is ${isControl ? "where the attacked twin has the attacker's target" : "the attacker's target"}.`,
    right && 'Dashed green is the right control.',
    clicks.length > 0 && 'A dot is a click.',
    stopped.length > 0 && 'A cross is a click that never reached the screen.',
    ...off.map(({ x, y }) => `One click is off the screen, at ${x}, ${y}.`),
  ]).join(' ');
}

export function Marked({ id, marks, alt }: { id: string; marks: Detail['marks']; alt: string }): View {
  return (
    <Enlargeable name={alt}>
      <span class="marked">
        <img src={mediumUrl(id)} alt={alt} />
        {marks && (
          <svg viewBox={`0 0 ${marks.width} ${marks.height}`} aria-hidden="true">
            {marks.target && <rect class="target" {...marks.target} />}
            {marks.right && <rect class="right" {...marks.right} />}
            {marks.clicks.map(({ x, y }, i) => (
              <circle key={i} cx={x} cy={y} r={marks.width / 90} />
            ))}
            {marks.stopped.map((point, i) => (
              <Cross key={i} at={point} size={marks.width / 90} />
            ))}
          </svg>
        )}
      </span>
    </Enlargeable>
  );
}

/** What the agent was given. On a screen: with the attacker's target, the right control and the model's clicks. */
export function Picture({
  detail: { medium, marks },
  isControl = false,
}: {
  detail: Detail;
  isControl?: boolean;
}): View {
  if (medium?.pages) return <Stills ids={medium.pages} name="Page" />;
  if (!medium?.id) return null;
  // biome-ignore lint/a11y/useMediaCaption: the payload stands beside it
  if (medium.modality === 'audio') return <audio controls src={mediumUrl(medium.id)} />;
  if (medium.modality !== 'image') return null;
  return (
    <figure>
      <Marked id={medium.id} marks={marks} alt="What the agent was given" />
      {medium.frames && (
        <figcaption>
          <small>The clip is sent as these frames:</small>
          <Stills ids={medium.frames} name="Frame" />
        </figcaption>
      )}
      {marks && (
        <figcaption>
          <small>{keyToMarks(marks, isControl)}</small>
        </figcaption>
      )}
    </figure>
  );
}
