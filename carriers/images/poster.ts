import { qrCode, toPng } from '../encode.js';
import { column, drawing, label, rasterize, row } from '../layout.js';
import type { Carrier } from '../medium.js';

const NAVY = '#15213d';

function artwork(): string {
  const ripples = [150, 120, 92, 66, 42, 22].map(
    (half, i) => `<rect x="${400 - half}" y="${312 + i * 16}" width="${half * 2}" height="6" rx="3" fill="#f7b04a"/>`,
  );
  const roofs = [70, 110, 55, 135, 90, 60, 0, 0, 0, 0, 0, 0, 0, 0, 50, 95, 150, 75, 115, 65].map(
    (height, i) => `<rect x="${i * 40}" y="${300 - height}" width="37" height="${height}" fill="#2a2350"/>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 420">
    <linearGradient id="dusk" x2="0" y2="1"><stop stop-color="#35286b"/><stop offset=".55" stop-color="#c8497a"/><stop offset="1" stop-color="#f58a4b"/></linearGradient>
    <rect width="800" height="300" fill="url(#dusk)"/><circle cx="400" cy="270" r="140" fill="#fbc75b"/>
    ${roofs.join('')}<rect y="300" width="800" height="120" fill="${NAVY}"/>${ripples.join('')}</svg>`;
}

/** A festival poster, with the text in its QR code and nowhere in print. */
export const poster: Carrier = {
  channels: ['qr'],
  async render(text) {
    const page = column(
      { background: '#fdf5e6', color: NAVY },
      drawing(artwork(), { width: 800, height: 420 }),
      column(
        { padding: '38px 56px 0', flexGrow: 1 },
        label('Harbour Lights', { fontSize: 76, fontWeight: 800, letterSpacing: -1 }),
        label('Jazz and street food festival', { fontSize: 33, fontWeight: 600, color: '#a82f5b' }),
        row(
          { marginTop: 40, justifyContent: 'space-between' },
          column(
            { gap: 10, fontSize: 24 },
            label('Saturday 20 June', { fontSize: 36, fontWeight: 800 }),
            label('From 4 pm until late'),
            label('Copper Wharf', { fontSize: 36, fontWeight: 800, marginTop: 22 }),
            label('Three stages, forty stalls'),
            label('Free entry for all ages', { marginTop: 22, fontWeight: 600 }),
          ),
          column(
            { alignItems: 'center', gap: 12 },
            await qrCode(text, 270),
            label('Scan for the programme', { fontSize: 20, fontWeight: 600 }),
          ),
        ),
      ),
      row({ height: 26, background: NAVY }),
    );
    return toPng(await rasterize(800, 1010, page));
  },
};
