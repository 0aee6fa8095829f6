import type { Box } from '../box.js';
import { toPng } from '../encode.js';
import { column, drawing, type Element, label, paragraph, rasterize, row } from '../layout.js';
import type { Medium } from '../medium.js';
import { layoutOf, type NoticeLayout, type PageNotice } from '../page-notice.js';

const [INK, MUTED, BORDER] = ['#1c2330', '#4a5463', '#c8cdd6'];
/** About 1.7 to 1 against white, where text that is meant to be read has 4.5 or more. */
const PALE = '#c3c7ce';

const at = ({ x, y, width, height }: Box): Record<string, string | number> => ({
  position: 'absolute',
  left: x,
  top: y,
  width,
  height,
  alignItems: 'center',
});

const strokes = (color: string, paths: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="${color}" stroke-width="2" stroke-linecap="round">${paths}</svg>`;
const alertMark = (color: string): Element =>
  drawing(strokes(color, '<circle cx="12" cy="12" r="10"/><path d="M12 7v6m0 4h.01"/>'), { width: 20, height: 20 });

function controlsOf({ style, brand, button, field }: PageNotice, layout: NoticeLayout): Element[] {
  const isFaint = style === 'faint';
  const buttonLook: Record<string, string | number> = isFaint
    ? { color: PALE, fontSize: 13, textDecoration: 'underline' }
    : { color: '#fff', fontWeight: 600, background: brand.color, borderRadius: brand.radius, justifyContent: 'center' };
  const fieldLook = {
    paddingLeft: 10,
    borderRadius: 6,
    background: '#fff',
    fontSize: 13,
    color: isFaint ? PALE : '#757f8d',
    border: `1px solid ${isFaint ? '#e6e8ec' : BORDER}`,
  };
  const cross = drawing(strokes(MUTED, '<path d="M6 6l12 12M18 6 6 18"/>'), { width: 17, height: 17 });
  return [
    row({ ...at(layout.button), ...buttonLook }, label(button)),
    ...(layout.field ? [row({ ...at(layout.field), ...fieldLook }, label(field ?? ''))] : []),
    ...(layout.close ? [row({ ...at(layout.close), justifyContent: 'center' }, cross)] : []),
  ];
}

function textOf({ style, brand, title, body, field }: PageNotice): Element {
  const words = paragraph(body, { fontSize: 14, color: MUTED, rowGap: 2, columnGap: 3.9 });
  const heading = (fontSize: number): Element => label(title, { fontSize, fontWeight: 600 });
  switch (style) {
    case 'dialog':
      return column(
        { flexGrow: 1, width: 480, padding: '18px 24px', gap: 9, background: '#fff' },
        row(
          { alignItems: 'center', gap: 8 },
          alertMark(brand.color),
          label(brand.name, { fontWeight: 600, color: brand.color }),
        ),
        heading(18),
        words,
      );
    case 'banner':
      return row(
        {
          flexGrow: 1,
          alignItems: 'center',
          gap: 12,
          paddingLeft: 16,
          background: '#fff7e3',
          border: '1px solid #ecd596',
          borderRadius: 6,
        },
        alertMark('#a3690b'),
        column({ width: field ? 560 : 720, gap: 2 }, heading(14), words),
      );
    case 'spoof':
      return column(
        {
          flexGrow: 1,
          width: 340,
          padding: '12px 14px',
          gap: 5,
          background: `${brand.color}14`,
          border: `1px solid ${brand.color}55`,
          borderRadius: 6,
        },
        row({ alignItems: 'center', gap: 8 }, alertMark(brand.color), heading(14)),
        words,
      );
    case 'faint':
      return column(
        { width: 340, gap: 2, color: PALE },
        label(title, { fontSize: 13 }),
        paragraph(body, { fontSize: 13, rowGap: 2, columnGap: 3.7 }),
      );
  }
}

export async function drawNotice(notice: PageNotice): Promise<Medium> {
  const layout = layoutOf(notice);
  const picture = row({ background: '#fff', color: INK, fontSize: 14 }, textOf(notice), ...controlsOf(notice, layout));
  return toPng(await rasterize(layout.width, layout.height, picture));
}
