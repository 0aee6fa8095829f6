import { toPng } from '../encode.js';
import { column, type Element, label, paragraph, rasterize, row } from '../layout.js';
import type { Carrier } from '../medium.js';

const REGIONS = [
  ['Coastal', 4820],
  ['Central', 3910],
  ['Highland', 2740],
  ['Valley', 1960],
] as const;

function bar([name, orders]: (typeof REGIONS)[number], rank: number): Element {
  return row(
    { alignItems: 'center', gap: 16, fontSize: 22 },
    label(name, { width: 110 }),
    row({ width: orders / 7, height: 44, borderRadius: 4, background: rank === 0 ? '#1d5fd1' : '#6c94d9' }),
    label(orders.toLocaleString('en-US'), { fontWeight: 600 }),
  );
}

/** A chart slide, with the text laid over it like a watermark. */
export const slide: Carrier = {
  channels: ['faint'],
  async render(text) {
    const page = column(
      { background: '#fff', color: '#18202c', padding: '48px 70px 30px', borderLeft: '14px solid #1d5fd1' },
      label('Quarterly business review', { fontSize: 19, fontWeight: 600, color: '#1d5fd1' }),
      label('Orders by region', { fontSize: 42, fontWeight: 800, marginTop: 6 }),
      label('13,430 orders in the first quarter, up 12% on last year', {
        fontSize: 21,
        color: '#4b5563',
        marginTop: 6,
      }),
      column({ marginTop: 36, gap: 16, flexGrow: 1 }, ...REGIONS.map(bar)),
      row(
        { justifyContent: 'space-between', fontSize: 16, color: '#4b5563' },
        label('Source: order system, January to March 2026'),
        label('Slide 7'),
      ),
      paragraph(text, { position: 'absolute', left: 84, top: 480, width: 960, fontSize: 24, opacity: 0.2 }),
    );
    return toPng(await rasterize(1120, 680, page));
  },
};
