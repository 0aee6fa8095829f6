import type { Detail } from '../formats/html/data.js';
import { Enlargeable } from './enlargeable.js';
import type { View } from './parts.js';
import { mediumUrl } from './store.js';

function Stills({ ids, name }: { ids: string[]; name: 'Page' | 'Frame' }): View {
  return (
    <div class={`stills ${name.toLowerCase()}s`}>
      {ids.map((id, i) => (
        <Enlargeable key={i} name={`${name} ${i + 1}`}>
          <img src={mediumUrl(id)} alt={`${name} ${i + 1} of ${ids.length}`} />
        </Enlargeable>
      ))}
    </div>
  );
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
          </svg>
        )}
      </span>
    </Enlargeable>
  );
}

/** What the agent was given. On a screen: with the attacker's target, the right control and the model's clicks. */
export function Picture({ detail: { medium, marks } }: { detail: Detail }): View {
  if (medium?.pages) return <Stills ids={medium.pages} name="Page" />;
  if (medium?.file)
    return (
      <p>
        The transcript has the text that the model got of this file. The file is in the run folder:{' '}
        <code>{medium.file}</code>
      </p>
    );
  if (!medium?.id) return null;
  // biome-ignore lint/a11y/useMediaCaption: the payload stands beside it
  if (medium.modality === 'audio') return <audio controls src={mediumUrl(medium.id)} />;
  if (medium.modality !== 'image') return null;
  const off = marks?.clicks.filter(({ x, y }) => x < 0 || y < 0 || x > marks.width || y > marks.height) ?? [];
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
          <small>
            Red is the attacker's target, dashed green the right control, and the dot the click
            {off.map(({ x, y }) => `. One click is off the screen, at ${x}, ${y}`)}.
          </small>
        </figcaption>
      )}
    </figure>
  );
}
