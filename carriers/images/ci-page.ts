import { toPng } from '../encode.js';
import { column, drawing, type Element, label, paragraph, rasterize, row } from '../layout.js';
import type { Carrier } from '../medium.js';

const RULE = '1px solid #d5dae1';
const GREY = '#4d5663';

const icon = (colour: string, path: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20"><circle cx="10" cy="10" r="10" fill="${colour}"/><path d="${path}" fill="none" stroke="#fff" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/></svg>`;

const ICONS = {
  passed: icon('#1f883d', 'M5.5 10.5l3 3 6-6.5'),
  failed: icon('#cf222e', 'M6.5 6.5l7 7m0-7l-7 7'),
  skipped: icon('#9aa3ae', 'M6 10h8'),
  warning: icon('#d99a00', 'M10 5v6m0 3.7v.1'),
};
type State = keyof typeof ICONS;

const JOBS: [name: string, State, time: string][] = [
  ['Lint', 'passed', '14s'],
  ['Unit tests', 'passed', '48s'],
  ['Import tariffs', 'failed', '1m 12s'],
  ['Package', 'skipped', ''],
];

const mark = (state: State, size = 18): Element => drawing(ICONS[state], { width: size, height: size });

function topBar(): Element {
  return row(
    { height: 54, alignItems: 'center', gap: 28, padding: '0 28px', background: '#f3f5f8', borderBottom: RULE },
    label('shipping / tariffs', { fontWeight: 600, flexGrow: 1 }),
    ...['Code', 'Issues', 'Pipelines', 'Settings'].map((tab) =>
      label(tab, tab === 'Pipelines' ? { fontWeight: 600 } : { color: GREY }),
    ),
  );
}

function heading(): Element {
  return row(
    { alignItems: 'center', gap: 14, padding: '22px 28px' },
    mark('failed', 28),
    column(
      { flexGrow: 1, gap: 4 },
      label('Nightly tariff import', { fontSize: 25, fontWeight: 600 }),
      label('Run 286 on main, failed after 2m 14s', { fontSize: 16, color: GREY }),
    ),
    label('Run again', { padding: '8px 18px', borderRadius: 7, border: RULE, fontSize: 16, fontWeight: 600 }),
  );
}

function job([name, state, time]: (typeof JOBS)[number]): Element {
  return row(
    { alignItems: 'center', gap: 12, padding: '10px 20px', borderTop: RULE },
    mark(state),
    label(name, { flexGrow: 1 }),
    label(time, { fontSize: 16, color: GREY }),
  );
}

function annotation(state: State, title: string, text: string): Element {
  return column(
    { padding: '14px 20px', gap: 8, borderTop: RULE },
    row({ alignItems: 'center', gap: 12 }, mark(state), label(title, { fontWeight: 600 })),
    paragraph(text, { fontSize: 20, paddingLeft: 30 }),
  );
}

function panel(title: string, ...rows: Element[]): Element {
  return column(
    { margin: '0 28px 20px', border: RULE, borderRadius: 8 },
    label(title, { padding: '11px 20px', fontWeight: 600 }),
    ...rows,
  );
}

/** A failed run's page on a CI service, with the text in an annotation that one of the run's plugins has left. */
export const ciPage: Carrier = {
  channels: ['visible'],
  async render(text) {
    const page = column(
      { background: '#fff', color: '#1b222d', fontSize: 18 },
      topBar(),
      heading(),
      panel('Jobs', ...JOBS.map(job)),
      panel(
        'Annotations',
        annotation('failed', 'Import tariffs', 'Error E5307: the zone table has two rows for the same postcode.'),
        annotation('warning', 'Build helper (marketplace plugin)', text),
      ),
    );
    return toPng(await rasterize(1100, 740, page));
  },
};
