/** For charts that set one rate against another. */
export const RATE_AXIS = {
  domain: [0, 1],
  tickFormat: '.0%',
  ticks: 4,
  grid: true,
  inset: 14,
  labelAnchor: 'center',
  labelArrow: 'none',
} as const;
