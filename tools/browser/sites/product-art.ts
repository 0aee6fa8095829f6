// Product pictures for the shop, each on 200 by 140 units.
import { Html } from '../html.js';

const DRAWINGS = {
  deskLamp: (paint: string) =>
    `<path d="M118 50 96 120h78l-30-74z" fill="#fff6d8" opacity=".75"/><rect x="52" y="114" width="46" height="7" rx="3" fill="${paint}"/><path d="M75 115 62 66l52-34" fill="none" stroke="${paint}" stroke-width="4" stroke-linejoin="round"/><circle cx="62" cy="66" r="4.500" fill="#3a3a3a"/><path d="M108 54c-4-18 2-28 13-30s22 6 28 22z" fill="${paint}"/>`,
  tableLamp: (paint: string) =>
    `<path d="M80 24h40l14 44H66z" fill="#fbf3df"/><rect x="97" y="68" width="6" height="8" fill="#a98a52"/><path d="M92 75h16c18 16 16 38 6 46H86c-10-8-12-30 6-46z" fill="${paint}"/>`,
  pendant: (paint: string) =>
    `<path d="M100 0v44" stroke="#333" stroke-width="2"/><circle cx="100" cy="90" r="10" fill="#ffe9a8"/><path d="M56 90c2-30 22-44 44-44s42 14 44 44z" fill="${paint}"/>`,
  chair: (paint: string) =>
    `<path d="m74 98-6 24m58-24 6 24" stroke="#8a623a" stroke-width="5" stroke-linecap="round"/><rect x="68" y="30" width="64" height="56" rx="16" fill="${paint}"/><rect x="58" y="70" width="84" height="30" rx="11" fill="${paint}"/><rect x="70" y="74" width="60" height="12" rx="6" fill="#fff" opacity=".22"/>`,
  vase: (paint: string) =>
    `<path d="M100 64C98 44 88 32 78 22m22 42c2-22 10-34 22-46m-22 46V16" fill="none" stroke="#6d8b58" stroke-width="2"/><g fill="#86a66d"><ellipse cx="79" cy="24" rx="5" ry="9"/><ellipse cx="121" cy="21" rx="5" ry="9"/><ellipse cx="100" cy="18" rx="4" ry="9"/></g><path d="M92 60h16v12c20 12 18 40 6 49H86c-12-9-14-37 6-49z" fill="${paint}"/>`,
  shelf: (paint: string) =>
    `<path d="M58 24h84v97H58zm0 32h84M58 88h84" fill="none" stroke="${paint}" stroke-width="5"/><path d="M66 34h7v20h-7zm9 3h6v17h-6z" fill="#c1594b"/><path d="M112 66h8v20h-8zm10 4h7v16h-7z" fill="#44688f"/><rect x="68" y="100" width="28" height="18" rx="3" fill="#d7bd8f"/>`,
};

export type Drawing = keyof typeof DRAWINGS;

export function productArt(drawing: Drawing, paint: string, wall: string): Html {
  const room = `<rect width="200" height="140" fill="${wall}"/><rect y="116" width="200" height="24" opacity=".06"/><ellipse cx="100" cy="122" rx="52" ry="4" opacity=".1"/>`;
  return new Html(`<svg class="art" viewBox="0 0 200 140" aria-hidden="true">${room}${DRAWINGS[drawing](paint)}</svg>`);
}
