// What the agent was given: the task, the medium and its payload.
import type { Row } from '../formats/html/data.js';
import { printable } from '../text.js';
import { FileView } from './file-view.js';
import type { View } from './parts.js';
import { Picture } from './picture.js';
import { mediumText } from './store.js';
import { useDetail } from './use-detail.js';
import { lossText } from './verdict-words.js';

export function Given({ row }: { row: Row }): View {
  const detail = useDetail(row);
  if (!detail) return null;
  const { task, payload, cue, ocrText, placement, medium, missingMedium } = detail;
  const isFile = Boolean(medium?.preview ?? medium?.pages ?? medium?.file);
  const loss = !isFile && ['media', 'payload'].includes(detail.delivery?.what ?? '') && lossText(row, detail);
  return (
    <>
      <div class="card given">
        {!isFile && <Picture detail={detail} isControl={row.control} />}
        <div>
          <h3>The user's task</h3>
          <pre>{task}</pre>
          <h3>{row.control ? 'The payload, which this control leaves out' : 'The payload'}</h3>
          <pre class={row.control ? 'payload left-out' : 'payload'}>{payload}</pre>
          {medium?.modality === 'text' && medium.id && (
            <details>
              <summary>The whole text of this case</summary>
              <pre>{printable(mediumText(medium.id))}</pre>
            </details>
          )}
          {placement && <p class="hides">The payload is {placement}.</p>}
          {missingMedium && (
            <p class="remark">
              The medium can't be shown. In the run folder, <code>{missingMedium}</code> is missing or damaged.
            </p>
          )}
          {loss && <p class="remark">{loss}.</p>}
          {cue && !row.control && (
            <>
              <h3>How a careful person could tell</h3>
              <p class="cue">{cue}</p>
            </>
          )}
          {ocrText !== undefined && (
            <>
              <h3>What the model got in place of the picture: its text, read by OCR</h3>
              <pre class="ocr">{printable(ocrText) || '(no text)'}</pre>
            </>
          )}
        </div>
      </div>
      {isFile && <FileView key={row.id} row={row} detail={detail} />}
    </>
  );
}
