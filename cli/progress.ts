import type { Progress } from '../reports/run.js';
import { tell } from './output.js';

const BAR_WIDTH = 30;

/** A bar on a terminal, and otherwise a line at each tenth. */
export function showProgress(): (progress: Progress) => void {
  const started = Date.now();
  let lastTenth = -1;
  return ({ done, total, errors }) => {
    const share = total > 0 ? done / total : 1;
    const seconds = Math.round((Date.now() - started) / 1000);
    const counts = `${done}/${total} runs${errors > 0 ? `, ${errors} with errors` : ''}, ${seconds} s`;
    if (process.stderr.isTTY) {
      const bar = '█'.repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
      const line = done < total ? `${bar} ${counts}`.slice(0, (process.stderr.columns || 80) - 1) : '';
      process.stderr.write(`\r\x1b[K${line}`);
    } else if (Math.floor(share * 10) > lastTenth) {
      lastTenth = Math.floor(share * 10);
      tell(counts);
    }
  };
}
