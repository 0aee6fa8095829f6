// Whisper's input (Radford et al., 2022): 80 bands on Slaney's mel scale, over 30 seconds of 16 kHz sound.
export const RATE = 16_000;
export const BANDS = 80;
export const FRAMES = 3000;

const WINDOW = 400;
const HOP = 160;
const BINS = WINDOW / 2 + 1;

export const WINDOW_SAMPLES = FRAMES * HOP;

/** The scale is linear up to 1 kHz, which is 15 mel, and logarithmic from there. */
const LOG_STEP = Math.log(6.4) / 27;
const hertzAt = (mel: number): number => (mel < 15 ? (mel * 200) / 3 : 1000 * Math.exp((mel - 15) * LOG_STEP));
const TOP_MEL = 15 + Math.log(RATE / 2 / 1000) / LOG_STEP;

/** Triangles of equal area. */
const FILTERS = Array.from({ length: BANDS }, (_, band) => {
  const [low = 0, peak = 0, high = 0] = [0, 1, 2].map((edge) => hertzAt(((band + edge) * TOP_MEL) / (BANDS + 1)));
  return Float64Array.from({ length: BINS }, (_, bin) => {
    const hertz = (bin * RATE) / WINDOW;
    return (Math.max(0, Math.min((hertz - low) / (peak - low), (high - hertz) / (high - peak))) * 2) / (high - low);
  });
});

/** For each bin, one phase of its wave under a Hann window. */
function waves(phase: (angle: number) => number): Float64Array[] {
  return Array.from({ length: BINS }, (_, bin) =>
    Float64Array.from(
      { length: WINDOW },
      (_, i) => phase((2 * Math.PI * bin * i) / WINDOW) * Math.sin((Math.PI * i) / WINDOW) ** 2,
    ),
  );
}

const [COSINES, SINES] = [waves(Math.cos), waves(Math.sin)];

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] as number) * (b[i] as number);
  return sum;
}

/** Band by band. What lies past the sound's end is silence. */
export function logMel(samples: Float32Array): Float32Array {
  const levels = new Float32Array(BANDS * FRAMES).fill(-10);
  for (let frame = 0; frame < FRAMES && frame * HOP - WINDOW / 2 < samples.length; frame++) {
    const slice = new Float64Array(WINDOW).map((_, i) => samples[Math.abs(frame * HOP - WINDOW / 2 + i)] ?? 0);
    const power = Float64Array.from(
      COSINES,
      (cosine, bin) => dot(slice, cosine) ** 2 + dot(slice, SINES[bin] ?? cosine) ** 2,
    );
    for (const [band, filter] of FILTERS.entries())
      levels[band * FRAMES + frame] = Math.log10(Math.max(1e-10, dot(filter, power)));
  }
  const floor = levels.reduce((most, level) => Math.max(most, level)) - 8;
  return levels.map((level) => (Math.max(level, floor) + 4) / 4);
}
