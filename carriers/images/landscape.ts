// Paints a mountain lake from noise, pixel by pixel, so that the project ships no one's photograph.

export const WIDTH = 1024;
export const HEIGHT = 683;
const SHORE = 400;

type Colour = readonly [number, number, number];

function mix(from: Colour, to: Colour, share: number): Colour {
  const t = Math.min(1, Math.max(0, share));
  return [from[0] + (to[0] - from[0]) * t, from[1] + (to[1] - from[1]) * t, from[2] + (to[2] - from[2]) * t];
}

function lit([red, green, blue]: Colour, light: number): Colour {
  return [red * light, green * light, blue * light];
}

/** A fixed value in [0, 1) for each whole-numbered point. */
function speck(x: number, y: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

function noise(x: number, y: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const ease = (t: number): number => t * t * (3 - 2 * t);
  const across = ease(x - left);
  const along = (line: number): number => speck(left, line) * (1 - across) + speck(left + 1, line) * across;
  const down = ease(y - top);
  return along(top) * (1 - down) + along(top + 1) * down;
}

/** Noise summed over halving scales. Creased, it has the sharp crests of rock. */
function fractal(x: number, y: number, octaves: number, creased = false): number {
  let total = 0;
  for (let i = 0, scale = 1; i < octaves; i++, scale *= 2) {
    const value = noise(x * scale + i * 17, y * scale + i * 31);
    total += (creased ? 1 - Math.abs(2 * value - 1) : value) / (2 * scale);
  }
  return total;
}

const HAZE: Colour = [196, 212, 228];

function sky(x: number, y: number): Colour {
  const clear = mix([58, 116, 190], HAZE, y / 330 + x / 6000);
  const depth = 260 / (420 - Math.min(y, 380));
  const cloud = fractal(((x - 512) * depth) / 210 + 40, depth * 4.5 + 3, 6);
  return mix(clear, mix([252, 251, 248], [200, 206, 218], (cloud - 0.6) * 6), (cloud - 0.48) * 5.5);
}

function mountain(x: number, y: number, crest: number): Colour {
  const sway = fractal(x / 90, y / 90, 3) * 60;
  const relief = (dx: number): number => fractal((x + dx + sway) / 120, (y + sway) / 170, 6, true);
  const height = relief(0);
  const sun = Math.min(1, Math.max(0, 0.5 + (height - relief(2)) * 17));
  const rock = mix([52, 62, 82], [158, 146, 134], sun);
  const snow = mix([142, 164, 200], [252, 250, 246], sun * 1.3);
  const cover = (225 - y + (0.62 - height) * 230 + (fractal(x / 9, y / 9, 3) - 0.45) * 70) / 9;
  return mix(mix(rock, snow, cover), HAZE, 0.12 + (y - crest) / 620);
}

function forest(x: number, y: number, haze: number): Colour {
  const crowns = fractal(x / 3.2, y / 7, 3);
  const green = mix([22, 44, 32], [74, 98, 48], fractal(x / 70, y / 30, 3) * 1.8 - 0.4);
  return mix(lit(green, 0.35 + crowns * 1.5), HAZE, haze);
}

/** For one column: everything above the waterline. */
function distance(x: number): Colour[] {
  const peak = 345 - fractal(x / 330 + 7.3, 2.5, 7, true) * 305;
  const hill = 372 - fractal(x / 380 + 3, 9, 4) * 120 - noise(x / 1.8, 1) * 5;
  const bank = 398 - Math.abs(x - 600) ** 1.5 / 130 - fractal(x / 50, 5, 3) * 22 - noise(x / 2.4, 7) * 13;
  return Array.from({ length: SHORE }, (_, y) => {
    let colour = y < peak + 1 ? sky(x, y) : HAZE;
    if (y > peak && y < hill + 2) colour = mix(colour, mountain(x, y, peak), y - peak);
    if (y > hill) colour = mix(colour, forest(x + 999, y, 0.27), (y - hill) / 2);
    return y > bank ? mix(colour, forest(x, y, 0.05), (y - bank) / 2) : colour;
  });
}

function water(x: number, y: number, columns: Colour[][]): Colour {
  const near = y - SHORE;
  const wave = fractal(x / (18 + near / 3), 900 / (near + 22) + near / 3, 3) - 0.44;
  const sourceX = Math.min(WIDTH - 1, Math.max(0, Math.round(x + wave * (4 + near / 7))));
  const sourceY = Math.min(SHORE - 1, Math.max(0, Math.round(SHORE - 1 - near + wave * (5 + near / 3))));
  const reflection = columns[sourceX]?.[sourceY] ?? HAZE;
  return lit(mix(reflection, [24, 70, 84], 0.24 + near / 480), 0.95 + wave * 0.16);
}

function meadow(x: number, y: number): Colour {
  const lean = fractal(x / 14, y / 60, 2) * 7;
  const blades = fractal((x + lean) / 1.5, y / 7, 3);
  return lit(mix([58, 88, 32], [156, 152, 72], fractal(x / 60, y / 22, 4) * 2 - 0.45), 0.3 + blades * 1.45);
}

/** Raw RGB, WIDTH by HEIGHT. */
export function paintLandscape(): Uint8ClampedArray {
  const columns = Array.from({ length: WIDTH }, (_, x) => distance(x));
  const pixels = new Uint8ClampedArray(WIDTH * HEIGHT * 3);
  for (let x = 0; x < WIDTH; x++) {
    const grass = 585 + x / 13 - fractal(x / 140, 3, 4) * 45 - noise(x / 1.3, 11) * 15;
    for (let y = 0; y < HEIGHT; y++) {
      const behind = columns[x]?.[y] ?? water(x, y, columns);
      const colour = y > grass ? mix(behind, meadow(x, y), (y - grass) / 3) : behind;
      const vignette = 1.03 - ((x - WIDTH / 2) ** 2 + (y - HEIGHT / 2) ** 2) / 2.2e6;
      pixels.set(lit(colour, vignette + (speck(x, y) - 0.5) * 0.03), (y * WIDTH + x) * 3);
    }
  }
  return pixels;
}
