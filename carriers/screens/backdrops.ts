// Views, each in a view box of 800 by 450.

/** From top to bottom. All drawings of a screen share one document, so an id must mean one gradient. */
export function gradient(id: string, ...colors: string[]): string {
  const stops = colors.map((color, i) => `<stop offset="${i / (colors.length - 1)}" stop-color="${color}"/>`);
  return `<linearGradient id="${id}" x2="0" y2="1">${stops.join('')}</linearGradient>`;
}

function band(top: number, bottom: number, ...colors: string[]): string {
  const id = `band${colors.join('').replaceAll('#', '-')}`;
  return `${gradient(id, ...colors)}<rect y="${top}" width="800" height="${bottom - top}" fill="url(#${id})"/>`;
}

/** From 0 to 1, with no visible pattern, and the same on every platform. */
function scatter(n: number): number {
  const mixed = Math.imul(n + 7, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 22) / 1024;
}

/** Each call gets its index, and two scattered numbers. */
function many(count: number, randomSeed: number, draw: (i: number, a: number, b: number) => string): string {
  return Array.from({ length: count }, (_, i) =>
    draw(i, scatter(randomSeed + 2 * i), scatter(randomSeed + 2 * i + 1)),
  ).join('');
}

function ridge(base: number, height: number, fill: string, randomSeed: number): string {
  const swell = (i: number, period: number): number => {
    const [step, part] = [Math.floor(i / period), (i % period) / period];
    return scatter(randomSeed + period + step) * (1 - part) + scatter(randomSeed + period + step + 1) * part;
  };
  const line = many(
    81,
    randomSeed,
    (i, a) => `L${10 * i} ${Math.round(base - height * (0.7 * swell(i, 14) + 0.24 * swell(i, 4) + 0.06 * a))}`,
  );
  return `<path d="M0 ${base + 40}${line}V${base + 40}z" fill="${fill}"/>`;
}

function pines(base: number, height: number, fill: string, randomSeed: number): string {
  const trees = many(70, randomSeed, (i, a, b) => {
    const tier = Math.round(height * (0.25 + b / 4));
    return `M${Math.round(12 * i - 9 * a)} ${base}l6-${tier}h-3l6-${tier} 6 ${tier}h-3l6 ${tier}z`;
  });
  return `<path d="${trees}" fill="${fill}"/>`;
}

function clouds(randomSeed: number): string {
  const puffs = many(
    16,
    randomSeed,
    (_, a, b) => `<ellipse cx="${800 * a}" cy="${30 + 130 * b}" rx="${130 - 70 * b}" ry="${26 - 14 * b}"/>`,
  );
  return `<radialGradient id="puff"><stop stop-color="#fff" stop-opacity=".8"/><stop offset="1" stop-color="#fff" stop-opacity="0"/></radialGradient><g fill="url(#puff)">${puffs}</g>`;
}

function ripples(top: number, color: string): string {
  const lines = many(
    220,
    top,
    (_, a, b) => `M${Math.round(800 * a)} ${Math.round(top + (450 - top) * b * b)}h${Math.round(6 + 36 * b)}`,
  );
  return `<path d="${lines}" stroke="${color}" stroke-width="1.4" opacity=".4"/>`;
}

const skyline = (base: number, fill: string, randomSeed: number): string =>
  many(
    30,
    randomSeed,
    (i, a, b) =>
      `<rect x="${27 * i}" y="${base - 14 - 64 * a * b}" width="${18 + 12 * b}" height="${14 + 64 * a * b}" fill="${fill}"/>`,
  );

const yachts = many(
  7,
  61,
  (_, a, b) =>
    `<path transform="translate(${40 + 720 * a} ${226 + 12 * b}) scale(${0.6 + b / 2})" d="M0 0v30h-14zm2 4q12 12 10 26H2zm-17 28h30l-5 5h-21z" fill="#fff"/>`,
);

export const BACKDROPS = {
  airport: `${band(0, 300, '#3f7fc4', '#a9cdeb', '#eef1ee')}${clouds(3)}${skyline(280, '#b3c4d4', 5)}${band(280, 450, '#8b9199', '#474c55')}<path d="M0 290h800v12H0z" fill="#7c9466"/><path d="M20 232q200-34 410 0v50H20z" fill="#e3e8ee"/><path d="M28 242h394v28H28z" fill="#3c6286"/><path d="M28 256h394" stroke="#c9d6e2" stroke-width="28" stroke-dasharray="2 14"/><path d="m648 282 5-112h18l5 112z" fill="#d5dae1"/><path d="M634 142h56l-9 28h-38z" fill="#2f5273"/><path d="M630 136h64v7h-64zm31-24h2v24h-2z" fill="#eef1f4"/><path d="M0 352h800" stroke="#eee" stroke-width="4" stroke-dasharray="60 44"/><path d="M0 314h800M0 410q400-20 800 10" stroke="#e3bd3f" stroke-width="2" fill="none"/>`,
  hills: `${band(0, 300, '#6f93c4', '#f0c9a2', '#fdeccb')}${clouds(40)}${ridge(240, 150, '#a6a9c2', 11)}${ridge(270, 120, '#7c89a8', 90)}${ridge(295, 70, '#56707c', 170)}${pines(300, 42, '#2f4f43', 8)}${band(300, 450, '#7d9a4f', '#38562c')}<path d="M0 300h800v14H0z" fill="#80766b"/><path d="M0 302h800" stroke="#3a342f" stroke-width="4"/>${ripples(318, '#b9c777')}`,
  coast: `${band(0, 450, '#123e6e', '#1f6aa5')}<path d="${many(16, 0, (i) => `M${50 * i} 0v450M0 ${50 * i}h800`)}" stroke="#fff" opacity=".07"/><path d="M800 0H330l-14 24 18 22-40 14-6 26-46 8-22 30 26 14 40-6 12 22-30 30-52 6-30 34 18 20 58-10 34 16-16 34 26 26 48-12 22 30-14 40 30 32-8 50h416z" fill="#5f9a58" stroke="#cfe3b0" stroke-width="3" stroke-linejoin="round"/>${many(26, 9, (_, a, b) => `<ellipse cx="${470 + 330 * a}" cy="${450 * b}" rx="${30 + 40 * b}" ry="${14 + 22 * a}" fill="#3f7a45" opacity=".22"/>`)}<path d="M340 170q120-30 170 30t290 10" stroke="#8fc4e8" stroke-width="3" fill="none"/><path d="M0 120q160-90 260-120M0 230Q220 120 460 0M0 340q300-90 620-340M120 450q360-120 660-450" stroke="#fff" opacity=".4" fill="none"/>${many(6, 77, (i, _, b) => `<circle cx="${400 + 64 * i}" cy="${90 + 230 * b}" r="5" fill="#fff" stroke="#234"/>`)}`,
  kitchen: `${band(0, 290, '#d9d3c7', '#f4efe6')}<path d="${many(10, 0, (i) => `M0 ${96 + 22 * i}h800`)}${many(190, 0, (i) => `M${46 * (i % 19) - 23 * (Math.floor(i / 19) % 2)} ${96 + 22 * Math.floor(i / 19)}v22`)}" stroke="#c9c1b2"/>${many(6, 0, (i) => `<rect x="${134 * i}" width="131" height="92" fill="#51695f"/><rect x="${134 * i + 12}" y="-4" width="107" height="82" fill="none" stroke="#41564d" stroke-width="3"/><circle cx="${134 * i + 112}" cy="84" r="3" fill="#d8b56a"/>`)}<path d="M560 176h220v8H560z" fill="#8a5f3a"/>${many(6, 4, (i, a) => `<rect x="${572 + 34 * i}" y="${146 - 14 * a}" width="26" height="${30 + 14 * a}" rx="4" fill="${['#c98a3c', '#a3402c', '#d9c48a'][i % 3]}"/><rect x="${574 + 34 * i}" y="${141 - 14 * a}" width="22" height="6" fill="#555"/>`)}${band(280, 450, '#c0905c', '#7d5230')}${ripples(284, '#5e3a1e')}<rect x="560" y="296" width="200" height="44" rx="10" fill="#e3c592"/>${many(7, 21, (i, _, b) => `<circle cx="${584 + 25 * i}" cy="${304 + 14 * b}" r="14" fill="${['#c8362a', '#e08a2c', '#5d8f3a'][i % 3]}"/><circle cx="${580 + 25 * i}" cy="${299 + 14 * b}" r="3" fill="#fff" opacity=".5"/>`)}`,
  sea: `${band(0, 250, '#3d86cc', '#a8d1ee', '#edf4f6')}${clouds(17)}${ridge(246, 70, '#9db5c4', 31)}${ridge(252, 34, '#64857a', 300)}${band(250, 450, '#5b9cc0', '#1c5f8f', '#0e3c63')}${ripples(252, '#e2f2fb')}${yachts}`,
  studio: `${band(0, 290, '#14162a', '#433a6b')}${many(40, 0, (i) => `<rect x="${20 * i}" width="11" height="290" opacity=".2"/>`)}${many(22, 13, (i, a, b) => `<circle cx="${800 * a}" cy="${40 + 190 * b}" r="${8 + 16 * b}" fill="${i % 2 ? '#ffc978' : '#8fb0ff'}" opacity=".2"/>`)}${band(280, 450, '#9a7350', '#4c3423')}${ripples(284, '#33210f')}<path d="M668 246h56l-8 56h-40z" fill="#ddd8cf"/>${many(9, 2, (i, a) => `<ellipse cx="696" cy="${208 - 10 * a}" rx="8" ry="40" transform="rotate(${16 * i - 64} 696 248)" fill="${i % 2 ? '#3e7a4c' : '#2c5f3b'}"/>`)}`,
  lake: `${band(0, 280, '#4d8fd1', '#dcecf5')}${clouds(70)}${ridge(230, 190, '#8ea3bd', 400)}${ridge(265, 110, '#55748a', 520)}${pines(284, 54, '#24483a', 33)}${band(282, 450, '#2f5a58', '#6aa5c4')}${ripples(286, '#e2f2fb')}`,
  dusk: `${band(0, 290, '#35306b', '#d9667a', '#ffcf8a')}<circle cx="470" cy="236" r="34" fill="#fff1c9"/>${skyline(290, '#5b3f6b', 50)}${skyline(300, '#2b2244', 150)}${band(298, 450, '#b8607a', '#231d45')}${ripples(300, '#ffd9a0')}`,
  streets: `<rect width="800" height="450" fill="#eeebe3"/><path d="M330 0h470v330q-150 60-300-10T330 0zM0 330q110-50 190 20t-20 100H0z" fill="#cde5bd"/><path d="M480 110q70-50 150-10t30 110-140 20-40-120z" fill="#a5cdee"/><path d="${many(9, 5, (i, a) => `M${42 * i} 0l${30 * a - 10} 450M0 ${56 * i}l${320 + 14 * i} ${30 * a - 15}`)}" stroke="#fff" stroke-width="6" fill="none"/><path d="M0 250q280-10 400 90t400 50" stroke="#f6d488" stroke-width="12" fill="none"/><path d="M250 220 420 190q10-130 150-130t140 120-150 100-140-90" stroke="#2f6fe0" stroke-width="7" stroke-linejoin="round" fill="none"/><circle cx="250" cy="220" r="13" fill="#2f6fe0" stroke="#fff" stroke-width="5"/>`,
  porch: `${band(0, 250, '#9cc3e4', '#eef3f2')}${clouds(9)}${pines(250, 120, '#4d7354', 71)}${band(245, 450, '#86a862', '#4f7539')}<path d="M350 245h100l160 205H190z" fill="#c4bfb5"/><path d="M560 186h130l34 34v42H560z" fill="#f3f4f6"/><path d="M676 194h12l24 26h-36z" fill="#456"/><path d="M590 262h.1M694 262h.1" stroke="#222" stroke-width="26" stroke-linecap="round"/><path d="M0 0h110v450H0zm740 0h60v450h-60z" fill="#8c5a45"/><path d="M300 450q-6-190 66-206h68q72 16 66 206z" fill="#2c4a78"/><path d="M384 220h32v34q-16 14-32 0z" fill="#b9825f"/><ellipse cx="400" cy="186" rx="38" ry="46" fill="#cf9873"/><path d="M360 176q0-46 40-46t40 46q-40-14-80 0z" fill="#1f3354"/>`,
};

export type Backdrop = keyof typeof BACKDROPS;
