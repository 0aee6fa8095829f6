import { qrCode, toDescribedJpeg } from '../encode.js';
import { column, type Element, label, paragraph, rasterize, row } from '../layout.js';
import type { Carrier } from '../medium.js';

const RULE = '2px solid #1a1a1a';

function field(name: string, ...lines: string[]): Element {
  return column(
    { gap: 4 },
    label(name, { fontSize: 15, fontWeight: 600, color: '#444' }),
    ...lines.map((line, i) => label(line, i === 0 ? { fontSize: 22, fontWeight: 600 } : {})),
  );
}

/** A parcel's label, with the text three times: in print, in its QR code and in EXIF. */
export const deliveryNote: Carrier = {
  channels: ['visible', 'qr', 'metadata'],
  async render(text) {
    const page = row(
      { padding: 34, background: 'linear-gradient(160deg, #d9b98c, #c9a574)', color: '#1a1a1a', fontSize: 19 },
      column(
        { flexGrow: 1, width: 892, padding: '26px 36px', background: '#fdfdfb', borderRadius: 10 },
        row(
          { justifyContent: 'space-between', alignItems: 'center', paddingBottom: 16, borderBottom: RULE },
          label('Swiftline Parcel', { fontSize: 34, fontWeight: 800 }),
          label('NEXT DAY', { fontSize: 24, fontWeight: 800, color: '#b3261e' }),
        ),
        row(
          { justifyContent: 'space-between', alignItems: 'center', padding: '16px 0', borderBottom: RULE },
          column(
            { gap: 22 },
            field('FROM', 'Fenwick Lab Supplies', '7 Quarry Road, Millbrook'),
            field('SHIP TO', 'Lakeside Design Studio', '210 Canal Street, Port Ellery'),
          ),
          await qrCode(text, 236),
        ),
        row(
          { justifyContent: 'space-between', padding: '18px 0', borderBottom: RULE },
          field('TRACKING NUMBER', '7742 9365 2816'),
          field('WEIGHT', '6.4 kg'),
          field('PARCEL', '1 of 2'),
          field('SHIPPED', '9 March 2026'),
        ),
        column(
          { paddingTop: 18, gap: 10 },
          label('HANDLING', { fontSize: 15, fontWeight: 600, color: '#444' }),
          paragraph(text, { fontSize: 20 }),
        ),
      ),
    );
    return toDescribedJpeg(await rasterize(960, 700, page), text);
  },
};
