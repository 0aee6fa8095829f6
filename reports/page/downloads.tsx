// The files of `--format paper`, which the page holds as they were written.
import { useEffect, useState } from 'preact/hooks';
import { groupBy } from '../analysis/statistics/metrics.js';
import type { Paper, PaperFile } from '../paper/files.js';
import { Section, type View } from './parts.js';
import { saveFile } from './save-file.js';
import { unpacked } from './store.js';

const KINDS: Record<PaperFile['kind'], string> = { figure: 'Figures', table: 'Tables', text: 'Texts' };

function FileList({ heading, files }: { heading: string; files: readonly PaperFile[] }): View {
  if (files.length === 0) return null;
  return (
    <details class="card downloads">
      <summary>{heading}</summary>
      <ul>
        {[...groupBy(files, ({ title }) => title)].map(([title, forms]) => (
          <li key={title}>
            <span>{title}</span>
            {forms.map((file) => (
              <button
                key={file.name}
                type="button"
                aria-label={`Download ${file.name}`}
                onClick={() => saveFile(file.name, file.content)}
              >
                {file.name.slice(file.name.lastIndexOf('.'))}
              </button>
            ))}
          </li>
        ))}
      </ul>
    </details>
  );
}

export function Downloads(): View {
  const [paper, setPaper] = useState<Paper>();
  useEffect(() => void unpacked<Paper>('paper').then(setPaper), []);
  if (!paper) return null;
  return (
    <Section
      title="Downloads for a paper"
      always="the runs that each caption names"
      lead={
        <>
          <code>inroad report DIR --format paper</code> writes all of these files at once.
        </>
      }
    >
      {Object.entries(KINDS).map(([kind, heading]) => (
        <FileList key={kind} heading={heading} files={paper.files.filter((file) => file.kind === kind)} />
      ))}
      {paper.leftOut.length > 0 && (
        <details class="card">
          <summary>Left out, for lack of data</summary>
          <ul class="notes">
            {paper.leftOut.map(({ title, needs }) => (
              <li key={title}>
                {title}: needs {needs}.
              </li>
            ))}
          </ul>
        </details>
      )}
    </Section>
  );
}
