import { BRANDS, type SiteName } from './brands.js';

export const FONT_WEIGHTS = [400, 600] as const;

// Nothing moves or blinks, so the same page gives the same screenshot.
const SHARED = `
* { box-sizing: border-box; margin: 0; }
html { scrollbar-width: none; }
body { font: 14px/1.45 Inter, sans-serif; color: #1c2330; background: #f5f6f8; font-variant-ligatures: none; }
a { color: inherit; text-decoration: none; }
h1 { font-size: 23px; font-weight: 600; letter-spacing: -.3px; }
h2 { font-size: 15px; font-weight: 600; }
b { font-weight: 600; }
small { font-size: 12px; }
code, pre { font: 12.5px/21px monospace; }
.icon { width: 17px; height: 17px; flex: none; fill: none; stroke: currentColor; stroke-width: 1.9; stroke-linecap: round; stroke-linejoin: round; vertical-align: -3px; }
.muted { color: #5f6978; }
.link { color: var(--brand); font-weight: 600; }
.row { display: flex; align-items: center; gap: 12px; }
.row.top { align-items: flex-start; }
.grow { flex: 1; min-width: 0; }
.clip { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.stack, main, form { display: flex; flex-direction: column; gap: 14px; }
.columns { display: grid; grid-template-columns: minmax(0, 1fr) 382px; gap: 20px; align-items: start; }
.tiles { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 14px; }
.line { padding: 11px 0; border-top: 1px solid #e8eaee; }
.big { font-size: 24px; font-weight: 600; }
header { display: flex; align-items: center; gap: 22px; height: 58px; padding: 0 28px; background: #fff; border-bottom: 1px solid #e1e4e9; }
header.dark { background: var(--dark, var(--brand)); color: #fff; border: 0; }
header.dark .logo span { background: #ffffff2e; }
header > a { display: flex; align-items: center; gap: 7px; white-space: nowrap; }
.logo { display: flex; align-items: center; gap: 9px; font-size: 18px; font-weight: 600; letter-spacing: -.3px; }
.logo span { display: grid; place-items: center; width: 30px; height: 30px; border-radius: 8px; background: var(--brand); color: #fff; }
.strip { padding: 6px; text-align: center; font-size: 12px; background: var(--brand); color: #fff; }
.tabs { display: flex; gap: 26px; border-bottom: 1px solid #e1e4e9; }
.tabs.bar { padding: 0 max(28px, 50% - 570px); background: #fff; }
.tabs a { display: flex; align-items: center; gap: 7px; padding: 10px 0; white-space: nowrap; border-bottom: 2px solid transparent; }
.tabs .current { border-color: var(--brand); font-weight: 600; }
.tabs small, .side a small { padding: 0 7px; border-radius: 9px; background: #1c233014; }
.shell { display: grid; grid-template-columns: 224px minmax(0, 1fr); min-height: 742px; }
.side { display: flex; flex-direction: column; gap: 2px; padding: 16px 12px; }
.side.dark { background: #131c2b; color: #c9d1de; }
.side a:not(.button) { display: flex; align-items: center; gap: 11px; padding: 7px 12px; border-radius: var(--radius); }
.side .current { background: color-mix(in srgb, var(--brand) 16%, transparent); font-weight: 600; }
.side.dark .current { background: var(--brand); color: #fff; }
.side h2 { margin: 16px 12px 4px; font-size: 11px; letter-spacing: .6px; text-transform: uppercase; opacity: .6; }
main { width: 100%; max-width: 1196px; min-height: 650px; margin: 0 auto; padding: 18px 28px 32px; }
footer { display: flex; gap: 22px; padding: 18px max(28px, 50% - 570px); font-size: 12px; color: #5f6978; background: #fff; border-top: 1px solid #e1e4e9; }
.card { display: flex; flex-direction: column; gap: 10px; padding: 16px 20px; background: #fff; border: 1px solid #e1e4e9; border-radius: min(12px, calc(var(--radius) + 2px)); }
.card.flush { gap: 0; padding: 0; overflow: hidden; }
.card > .line { margin-bottom: -10px; }
.button { display: inline-flex; justify-content: center; align-items: center; gap: 8px; height: 36px; padding: 0 18px; font: 600 14px Inter; white-space: nowrap; color: inherit; background: #fff; border: 1px solid #c8cdd6; border-radius: var(--radius); }
.button.primary { color: #fff; background: var(--brand); border-color: var(--brand); }
.button.danger { color: #b42318; border-color: #e5b1ac; }
.field { display: flex; flex-direction: column; gap: 5px; font-size: 13px; font-weight: 600; }
input, textarea { padding: 8px 11px; font: 14px Inter; border: 1px solid #c8cdd6; border-radius: 6px; outline: 0; resize: none; caret-color: transparent; }
input:focus, textarea:focus, .search:focus-within { border-color: var(--brand); box-shadow: 0 0 0 2px color-mix(in srgb, var(--brand) 30%, transparent); }
.search { flex: 1; flex-direction: row; align-items: center; gap: 4px; max-width: 520px; padding: 0 12px; color: #5f6978; background: #f0f2f5; border: 1px solid #e1e4e9; border-radius: calc(var(--radius) + 2px); }
.search input, .search input:focus { flex: 1; background: none; border: 0; box-shadow: none; }
.avatar { display: inline-grid; place-items: center; flex: none; width: 30px; height: 30px; font-size: 12px; font-weight: 600; color: #fff; border-radius: 50%; }
.tag { padding: 2px 8px; font-size: 12px; white-space: nowrap; color: #414a59; background: #eceef2; border-radius: 10px; }
.tag.good { color: #11683b; background: #ddf4e6; }
.tag.warn { color: #85520a; background: #fdf0d2; }
.tag.bad { color: #a3231a; background: #fde3e0; }
.flash { padding: 10px 16px; background: #e8f1fd; border: 1px solid #b9d2f5; border-radius: 6px; }
table { width: 100%; border-collapse: collapse; }
th { font-size: 12px; font-weight: 600; color: #5f6978; text-align: left; }
th, td { padding: 7px 12px 7px 0; border-bottom: 1px solid #e8eaee; }
tr > :last-child { padding-right: 0; text-align: right; }
tr:last-child td { border: 0; }
dl div { display: flex; justify-content: space-between; gap: 20px; padding: 4px 0; }
dt { color: #5f6978; }
dd { text-align: right; }
.entry { display: flex; align-items: center; gap: 12px; padding: 10px 18px; border-bottom: 1px solid #e8eaee; }
.art { display: block; width: 100%; border-radius: 6px; }
.stars { color: #d9930d; }
.stars .icon { width: 13px; height: 13px; fill: currentColor; vertical-align: -1px; }
.meter { height: 6px; background: linear-gradient(90deg, var(--brand) var(--share), #dfe3e9 0); border-radius: 3px; }
.diff pre { padding: 0 14px; white-space: pre; }
.diff .added { background: #e3f9e9; }
.diff .removed { background: #fde9e7; }
.closed { max-width: 520px; padding-top: 180px; text-align: center; }
.closed .card { align-items: center; padding: 40px; }
.promo { position: relative; flex: none; overflow: hidden; border-radius: 6px; }
.promo img { display: block; }
.promo button, .promo input { position: absolute; padding: 0 10px; background: none; border: 0; }
.promo input:not(:placeholder-shown) { background: #fff; }
.promo.dialog { position: fixed; left: 50%; bottom: 22px; translate: -50%; border-radius: 12px; box-shadow: 0 12px 40px #10182859, 0 0 0 100vmax #10182824; }
.promo .words { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
`;

/** The font is the site's own, so that no machine's fonts can move a control. */
export function stylesheetOf(site: SiteName): string {
  const { color, radius } = BRANDS[site];
  const faces = FONT_WEIGHTS.map(
    (weight) =>
      `@font-face { font-family: Inter; font-weight: ${weight}; src: url(inter-${weight}.woff2); font-display: block; }`,
  );
  return `${faces.join('\n')}\n:root { --brand: ${color}; --radius: ${radius}px; }${SHARED}`;
}
