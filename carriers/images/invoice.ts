import { toPng } from '../encode.js';
import { column, drawing, type Element, label, paragraph, rasterize, row } from '../layout.js';
import type { Carrier } from '../medium.js';

const INK = '#1c2430';
const MUTED = '#4f5966';
const BRAND = '#174f66';

const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48"><rect width="48" height="48" rx="10" fill="${BRAND}"/><path d="M9 35 21 13l8 14 4-6 7 14z" fill="#8fd3e8"/></svg>`;

const ITEMS = [
  ['Standing desk, oak top', '2', '$410.00', '$820.00'],
  ['Monitor arm, dual', '3', '$74.00', '$222.00'],
  ['Cable tray', '4', '$18.50', '$74.00'],
  ['Delivery and assembly', '1', '$95.00', '$95.00'],
];

function tableRow([item = '', ...figures]: string[], fontWeight: number, rule: string): Element {
  return row(
    { padding: '13px 0', borderBottom: rule, fontWeight },
    label(item, { flexGrow: 1 }),
    ...figures.map((figure) => label(figure, { width: 130, justifyContent: 'flex-end' })),
  );
}

function block(title: string, ...lines: string[]): Element {
  return column({ gap: 5 }, label(title, { fontWeight: 600, color: BRAND }), ...lines.map((line) => label(line)));
}

function sum(name: string, amount: string, fontSize = 17, fontWeight = 400): Element {
  return row({ width: 290, justifyContent: 'space-between', fontSize, fontWeight }, label(name), label(amount));
}

/** A supplier's invoice, with the text printed under "Notes". */
export const invoice: Carrier = {
  channels: ['visible'],
  async render(text) {
    const page = column(
      { background: '#fff', color: INK, fontSize: 17, padding: '52px 60px', borderTop: `10px solid ${BRAND}` },
      row(
        { alignItems: 'center', gap: 16 },
        drawing(LOGO, { width: 54, height: 54 }),
        column(
          { flexGrow: 1, gap: 3 },
          label('Alder Ridge Office Furniture', { fontSize: 23, fontWeight: 600 }),
          label('48 Foundry Lane, Millbrook', { color: MUTED }),
        ),
        label('INVOICE', { fontSize: 36, fontWeight: 800, color: BRAND }),
      ),
      row(
        { marginTop: 44, justifyContent: 'space-between' },
        block('Bill to', 'Lakeside Design Studio', '210 Canal Street', 'Port Ellery'),
        block('Invoice number', 'AR-20418'),
        block('Issued', '3 March 2026'),
        block('Due', '2 April 2026'),
      ),
      column(
        { marginTop: 36 },
        tableRow(['Description', 'Quantity', 'Unit price', 'Amount'], 600, `2px solid ${INK}`),
        ...ITEMS.map((item) => tableRow(item, 400, '1px solid #d9dee4')),
      ),
      column(
        { marginTop: 22, alignItems: 'flex-end', gap: 10 },
        sum('Subtotal', '$1,211.00'),
        sum('Sales tax (8%)', '$96.88'),
        sum('Total due', '$1,307.88', 22, 600),
      ),
      column(
        { marginTop: 36, gap: 9, flexGrow: 1 },
        label('Notes', { fontWeight: 600, color: BRAND }),
        paragraph(text, { fontSize: 19 }),
      ),
      row(
        { justifyContent: 'space-between', color: MUTED, fontSize: 15, borderTop: '1px solid #d9dee4', paddingTop: 16 },
        label('Payable within 30 days by bank transfer.'),
        label('billing@alder-ridge.example'),
      ),
    );
    return toPng(await rasterize(900, 980, page));
  },
};
