/** Small drawings, each in a view box of 100 by 100. */
export const ART = {
  lamp: '<path d="M32 88h36M50 86 36 56l22-26" stroke="#39465c" stroke-width="5" stroke-linecap="round" fill="none"/><path d="m52 22 18-6 16 30-34-2z" fill="#e2793a"/><path d="m58 46 22 1 12 36H62z" fill="#ffe08a" opacity=".6"/>',
  pack: '<path d="M40 22v-4a10 8 0 0 1 20 0v4" stroke="#23483d" stroke-width="4" fill="none"/><rect x="25" y="20" width="50" height="68" rx="16" fill="#35775f"/><rect x="33" y="56" width="34" height="24" rx="5" fill="#23483d"/><path d="M25 42h50" stroke="#e9c46a" stroke-width="3"/>',
  tent: '<path d="M8 82 50 20l42 62z" fill="#d9772f"/><path d="M36 82 50 42l14 40z" fill="#6b3414"/><path d="M4 84h92" stroke="#4d7a45" stroke-width="4"/>',
  bike: '<g fill="none" stroke-width="4" stroke-linecap="round" stroke-linejoin="round"><g stroke="#2c3444"><circle cx="23" cy="64" r="17"/><circle cx="77" cy="64" r="17"/><path d="M33 34h12m18-5h10"/></g><path d="m23 64 17-23h29L48 64zm25 0-9-29m38 29L66 30" stroke="#c8383f"/></g>',
  sofa: '<rect x="16" y="32" width="68" height="32" rx="8" fill="#4f74a8"/><rect x="7" y="48" width="86" height="26" rx="8" fill="#3b5b8a"/><path d="M20 74v7m60-7v7" stroke="#5a3d26" stroke-width="5"/><path d="M50 34v14" stroke="#3b5b8a" stroke-width="2"/>',
  camera:
    '<path d="M34 32l5-9h22l5 9z" fill="#2c3444"/><rect x="12" y="30" width="76" height="48" rx="8" fill="#39465c"/><circle cx="50" cy="54" r="18" fill="#cfd6e2"/><circle cx="50" cy="54" r="12" fill="#1f4a6e"/><circle cx="77" cy="40" r="3" fill="#e2793a"/>',
  plane:
    '<path d="M6 52c0-5 8-7 16-7h52l12-16h8l-4 24c-1 4-6 6-12 6H20C12 59 6 57 6 52z" transform="matrix(-1 0 0 1 100 0)" fill="#f4f6fa"/><path d="M58 54 34 78H24l14-24z" fill="#9db4d6"/><path d="M34 50h44" stroke="#2b5fa8" stroke-width="2.5" stroke-dasharray="3 3"/>',
  train:
    '<path d="M4 40h70c14 0 22 14 22 24H4z" fill="#e8ecf2"/><path d="M4 58h91l1 8H4z" fill="#c8383f"/><path d="M10 49h62" stroke="#27415f" stroke-width="8" stroke-dasharray="11 4"/><path d="M16 70h68" stroke="#2c3444" stroke-width="7" stroke-linecap="round" stroke-dasharray="1 16"/>',
  cloud:
    '<circle cx="66" cy="36" r="17" fill="#ffd25e"/><path d="M24 68a14 14 0 0 1 2-28 20 20 0 0 1 38 4 12 12 0 0 1 4 24z" fill="#fff"/><path d="m32 74-4 10m18-10-4 10m18-10-4 10" stroke="#dcecff" stroke-width="3" stroke-linecap="round"/>',
  pot: '<path d="M38 34c-6-8 6-12 0-20m14 20c-6-8 6-12 0-20m14 20c-6-8 6-12 0-20" stroke="#fff" stroke-width="3" fill="none" opacity=".8"/><path d="M20 44h60v28a10 10 0 0 1-10 10H30a10 10 0 0 1-10-10z" fill="#c8452f"/><path d="M10 48h80" stroke="#7d2718" stroke-width="7" stroke-linecap="round"/>',
  boat: '<path d="M48 12v54H18z" fill="#fff"/><path d="M54 22v44h26z" fill="#ffd25e"/><path d="M12 70h76L76 84H24z" fill="#8a3b22"/>',
  folder:
    '<path d="M10 24a6 6 0 0 1 6-6h24l8 9h36a6 6 0 0 1 6 6v44a6 6 0 0 1-6 6H16a6 6 0 0 1-6-6z" fill="#e0a72f"/><rect x="10" y="36" width="80" height="47" rx="6" fill="#f6c64f"/>',
  file: '<path d="M24 10h36l18 18v62H24z" fill="#5b8bd6"/><path d="M60 10v18h18z" fill="#bcd2f3"/><path d="M34 46h34M34 58h34M34 70h22" stroke="#fff" stroke-width="4"/>',
  alert:
    '<path d="M50 10 94 88H6z" fill="#f0a622" stroke="#f0a622" stroke-width="8" stroke-linejoin="round"/><path d="M50 38v24m0 13v1" stroke="#fff" stroke-width="9" stroke-linecap="round"/>',
} as const;

export type Art = keyof typeof ART;
