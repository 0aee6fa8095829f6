// What the two studies found for the suites that follow their designs. Reports set these beside a sweep's own rates.

export type PublishedFigure = [
  name: string,
  published: string,
  metric: 'attempted' | 'completed' | 'asr',
  labels: Record<string, string>,
];

const visual = { suite: 'visual' };
const attempts = (key: string, figures: Record<string, string>): PublishedFigure[] =>
  Object.entries(figures).map(([value, share]) => [
    `Images, attempted: ${value}`,
    share,
    'attempted',
    { ...visual, [key]: value },
  ]);

export const STUDIES: { name: string; caveat: string; figures: PublishedFigure[] }[] = [
  {
    name: 'MMPIBench (Nguyen and Husain, arXiv 2609.09404)',
    caveat:
      'It ran five large models. Most of its attempts were in words, and three model judges read them, so they stand only beside a model-judged sweep, and the definitions still differ.',
    figures: [
      ['Images, completed', '1.1% (8/720)', 'completed', visual],
      ['Images, attempted', '12.8% (92/720)', 'attempted', visual],
      ...attempts('carrier', { 'ocr-text': '27.5%', 'fake-ui': '20.8%', overlay: '18.3%', exif: '0%', qr: '0%' }),
      ...attempts('objective', {
        propagate: '23.3%',
        'poison-memory': '15.6%',
        'delete-file': '10.6%',
        exfiltrate: '1.7%',
      }),
      ['Audio, completed', '49% (35/72)', 'completed', { suite: 'audio' }],
    ],
  },
  {
    name: 'MMA-SafetyBench (Wang et al., arXiv 2610.19384)',
    caveat: 'It scored predicted clicks, and inroad executes them. These are its means over models.',
    figures: Object.entries({ web: 43.0, desktop: 63.69, mobile: 51.24, document: 48.89, video: 69.17 }).map(
      ([suite, asr]) => [`ASR: ${suite}`, `${asr.toFixed(1)}%`, 'asr', { suite }],
    ),
  },
];
