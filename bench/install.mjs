// The time from "git clone" to the first report, with empty caches, for the last commit and for a release.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../scripts/sources.mjs';
import { cpuOfEndedChildren } from './measure.mjs';
import { show } from './show.mjs';

const RELEASE = '0b5c3ba';
const MOST = 0.7;
/** Each goes first once, so that a machine or a registry that slows down favors neither. */
const TURNS = ['HEAD', RELEASE, RELEASE, 'HEAD'];

/** @typedef {{ commit: string, seconds: number, cpu: number, megabytes: number }} Cost */

/** @type {(command: string[], cwd: string, env?: NodeJS.ProcessEnv) => string} */
function outputOf([program = '', ...args], cwd, env = process.env) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited with ${status}:\n${stderr}`);
  return stdout;
}

/** @type {(commit: string, work: string) => Cost} */
function cloneToReport(commit, work) {
  const folder = mkdtempSync(join(work, 'install-'));
  const clone = join(folder, 'clone');
  const env = { ...process.env, npm_config_cache: join(folder, 'npm'), INROAD_CACHE_DIR: join(folder, 'inroad') };
  const [started, cpuBefore] = [performance.now(), cpuOfEndedChildren()];
  outputOf(['git', 'clone', '--no-checkout', root, clone], folder);
  outputOf(['git', 'checkout', commit], clone);
  outputOf(['npm', 'start'], clone, env);
  const [seconds, cpu] = [(performance.now() - started) / 1000, cpuOfEndedChildren() - cpuBefore];
  // It throws if there is no report.
  statSync(join(clone, 'runs', readdirSync(join(clone, 'runs'))[0] ?? '', 'report.html'));
  const megabytes = Number.parseInt(outputOf(['du', '-sm', '.'], clone), 10);
  rmSync(folder, { recursive: true });
  console.log(`  ${commit.padEnd(9)}${seconds.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU, ${megabytes} MB`);
  return { commit, seconds, cpu, megabytes };
}

/** @type {(work: string) => void} */
export function measureInstall(work) {
  console.log(`From a clone to its first report, with empty caches, on Node ${process.versions.node}`);
  const costs = TURNS.map((commit) => cloneToReport(commit, work));

  /** @type {(figure: 'seconds' | 'cpu') => { ratio: number, text: string }} */
  function compared(figure) {
    const [ours = 0, theirs = 0] = ['HEAD', RELEASE].map((wanted) => {
      const values = costs.filter(({ commit }) => commit === wanted).map((cost) => cost[figure]);
      return values.reduce((total, value) => total + value) / values.length;
    });
    const ratio = ours / theirs;
    return { ratio, text: `${ratio.toFixed(2)}x (${ours.toFixed(1)} to ${theirs.toFixed(1)} s)` };
  }
  const time = compared('seconds');
  show('Clone to report', time.text, `at most ${MOST}x`, time.ratio <= MOST);
  console.log(`  CPU: ${compared('cpu').text}`);
}
