import type { Hooks, Progress } from '../api/hooks.js';
import { tell, warn } from './output.js';

const BAR_WIDTH = 30;
const LONGEST_SILENCE_MS = 60_000;
const FAILURES = { runs: 'with errors', seeds: 'broken off', votes: 'abstained' };

/** A bar on a terminal. Otherwise a line at each tenth, and after a minute without one. */
function showProgress(): (progress: Progress) => void {
  const started = Date.now();
  let last = { step: '', at: started };
  return ({ of, done, total, errors }) => {
    const share = total > 0 ? done / total : 1;
    const failed = errors > 0 ? `, ${errors} ${FAILURES[of]}` : '';
    const counts = `${done}/${total} ${of}${failed}, ${Math.round((Date.now() - started) / 1000)} s`;
    const step = `${of} ${Math.floor(share * 10)}`;
    if (process.stderr.isTTY) {
      const bar = '█'.repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
      process.stderr.write(`\r\x1b[K${`${bar} ${counts}`.slice(0, (process.stderr.columns || 80) - 1)}`);
    } else if (step !== last.step || Date.now() - last.at > LONGEST_SILENCE_MS) {
      last = { step, at: Date.now() };
      tell(counts);
    }
  };
}

/** Shows progress and warnings, and turns Ctrl-C into a clean stop. */
export function terminalHooks(onStop = 'Stopping. Runs under way are kept as far as they got.'): Required<Hooks> {
  const stop = new AbortController();
  // Not `once`: npm passes the terminal's Ctrl-C on, so one key press can arrive twice.
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => {
      if (!stop.signal.aborted) tell(onStop);
      stop.abort();
    });
  }
  return { signal: stop.signal, onProgress: showProgress(), onNotice: tell, onWarning: warn };
}
