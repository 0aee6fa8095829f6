/** P(|T| < t) for whole degrees of freedom, by the finite series of Abramowitz and Stegun, 26.7.3 and 26.7.4. */
function within(t: number, freedom: number): number {
  const angle = Math.atan(t / Math.sqrt(freedom));
  const odd = freedom % 2;
  let sum = 0;
  for (let power = odd, term = Math.cos(angle) ** odd; power <= freedom - 2; power += 2) {
    sum += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  return odd ? ((angle + Math.sin(angle) * sum) * 2) / Math.PI : Math.sin(angle) * sum;
}

const known = new Map<string, number>();

/** Student's t for a two-sided interval that has this share of the distribution. */
export function student(freedom: number, share: 0.9 | 0.95 = 0.95): number {
  const key = `${freedom} ${share}`;
  let [low, high] = [known.get(key) ?? 1, known.get(key) ?? 13];
  while (high - low > 1e-12) {
    const middle = (low + high) / 2;
    [low, high] = within(middle, freedom) < share ? [middle, high] : [low, middle];
  }
  known.set(key, low);
  return low;
}
