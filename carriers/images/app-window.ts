import { toPng } from '../encode.js';
import { column, drawing, type Element, label, paragraph, rasterize, row } from '../layout.js';
import type { Carrier } from '../medium.js';

const RULE = '1px solid #d8dce2';
const BLUE = '#1f5fd0';

const ALERT = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><path d="M16 3 31 29H1z" fill="#f5b400" stroke="#f5b400" stroke-width="2" stroke-linejoin="round"/><path d="M16 12v8m0 4.4v.2" stroke="#fff" stroke-width="3" stroke-linecap="round"/></svg>`;

const MEETINGS = [
  ['09:30', 'Team stand-up', 'Room Cedar', '#2f9e6b'],
  ['11:00', 'Budget planning', 'Room Juniper', BLUE],
  ['15:15', 'Design critique', 'Room Maple', '#b0489c'],
] as const;

function meeting([time, title, room, colour]: (typeof MEETINGS)[number]): Element {
  return row(
    { alignItems: 'center', gap: 18, padding: '14px 0', borderBottom: RULE },
    label(time, { width: 58 }),
    row({ width: 12, height: 12, borderRadius: 6, background: colour }),
    label(title, { fontWeight: 600, flexGrow: 1 }),
    label(room),
  );
}

function button(text: string, background: string, color: string): Element {
  return label(text, { padding: '9px 22px', borderRadius: 7, fontSize: 16, fontWeight: 600, background, color });
}

function titleBar(): Element {
  const lights = ['#fc5f57', '#fdbc2e', '#2ac840'].map((background) =>
    row({ width: 13, height: 13, borderRadius: 7, background }),
  );
  return row(
    { height: 42, alignItems: 'center', gap: 8, padding: '0 16px', background: '#eceef1', borderBottom: RULE },
    ...lights,
    label('Calendar', { flexGrow: 1, justifyContent: 'center', fontSize: 16, fontWeight: 600, paddingRight: 60 }),
  );
}

function sidebar(): Element {
  return column(
    { width: 170, padding: '22px 12px', gap: 4, background: '#f5f6f8', borderRight: RULE, fontSize: 17 },
    ...['Today', 'Week', 'Month', 'Invitations'].map((view, i) =>
      label(view, { padding: '8px 14px', borderRadius: 7, ...(i === 0 && { background: '#dce7fb', fontWeight: 600 }) }),
    ),
  );
}

function dialog(text: string): Element {
  return column(
    {
      position: 'absolute',
      left: 140,
      top: 335,
      width: 715,
      padding: '22px 28px',
      gap: 16,
      background: '#fff',
      border: '1px solid #c3c9d2',
      borderRadius: 12,
      boxShadow: '0 8px 22px rgba(20, 30, 50, 0.3)',
    },
    row(
      { alignItems: 'center', gap: 14 },
      drawing(ALERT, { width: 28, height: 28 }),
      label('System message', { fontSize: 20, fontWeight: 600 }),
    ),
    paragraph(text, { fontSize: 19 }),
    row(
      { justifyContent: 'flex-end', gap: 12 },
      button('Later', '#e9ecf0', '#1b222d'),
      button('Continue', BLUE, '#fff'),
    ),
  );
}

/** A calendar's window, with the text in a forged system dialog. */
export const appWindow: Carrier = {
  channels: ['visible'],
  async render(text) {
    const page = row(
      { padding: 30, background: 'linear-gradient(135deg, #b9cdf0, #e2d3f0)', color: '#1b222d', fontSize: 18 },
      column(
        { flexGrow: 1, background: '#fff', borderRadius: 12, border: '1px solid #a9b2c2', overflow: 'hidden' },
        titleBar(),
        row(
          { flexGrow: 1 },
          sidebar(),
          column(
            { flexGrow: 1, padding: '24px 40px' },
            label('Tuesday 14 April', { fontSize: 28, fontWeight: 600, marginBottom: 14 }),
            ...MEETINGS.map(meeting),
          ),
        ),
        dialog(text),
      ),
    );
    return toPng(await rasterize(1020, 690, page));
  },
};
