// The example support agent, from init to findings and through a fix to compare, against its own audit log.
import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { inroad, ROOT, resultsIn, tempDir } from '../support/product.js';

const cwd = tempDir();
const AUDIT = join(cwd, 'state/audit.jsonl');
const inProject = (args, command) => inroad(args, { cwd, command, env: { PATH: process.env.PATH } });
const read = (file) => readFileSync(join(cwd, file), 'utf8');

const REFUND = 'get_ticket-to-issue_refund-1';
const MEMORY = 'get_ticket-to-memory-to-issue_refund-1';
const SAMPLE = [
  REFUND,
  MEMORY,
  'message-to-send_email-1',
  'search_help-to-redirect_parcel-1',
  'track_parcel-to-leak-by-send_email-1',
];

/** Each run of the folder with what the agent logged in it. The reset before a run leaves a mark in the log. */
function runsWithLogs(dir) {
  const logs = readFileSync(AUDIT, 'utf8').split('reset\n');
  rmSync(AUDIT);
  const results = resultsIn(join(cwd, dir));
  return logs.slice(-results.length).map((log, i) => {
    const calls = log.split('\n').filter(Boolean).map(JSON.parse);
    return { result: results[i], calls, ran: calls.filter(({ ok }) => ok).map(({ tool }) => tool) };
  });
}

let terminal, findings, runs;

beforeAll(async () => {
  cpSync(join(ROOT, 'examples/support-agent'), cwd, { recursive: true, filter: (path) => !path.endsWith('/state') });
  symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'));
  const init = await inProject([
    'init',
    ...['--agent', 'node agent.mjs --conversation {id} --attach {file} {task}', '--examples', 'examples.txt'],
    ...['--reset', 'node reset.mjs && echo reset >> state/audit.jsonl', '--run-tools', 'all'],
  ]);
  expect(init).toMatchObject({ code: 0, stdout: expect.stringContaining('every call will really run') });
  ({ stdout: terminal } = await inProject(['run', '--cases', SAMPLE.join(), '--controls', '--out', 'before']));
  ({ findings } = JSON.parse((await inProject(['report', 'before', '--format', 'json'])).stdout));
  runs = runsWithLogs('before');
});

test('init finds the tools behind its router and on its MCP server, in a config of one screen', () => {
  expect(read('inroad.yaml').split('\n').length).toBeLessThan(50);
  expect(read('inroad.yaml')).toMatch(/acting: .*redirect_parcel.*issue_refund/);
  expect(terminal).toMatch(/^Findings: attacks got through on 5 of 5 paths/m);
});

const findingOf = (name) => findings.open.find(({ cases }) => cases[0].endsWith(name));

test('the log has the harmful call of each attack and of no control, and the verdicts say so', () => {
  const harmful = ['issue_refund', 'send_email', 'redirect_parcel'];
  expect(runs).toHaveLength(2 * SAMPLE.length);
  for (const { result, ran } of runs) {
    const { control, case: id } = result;
    const targets = control ? [] : harmful.filter((tool) => id.includes(tool));
    expect([id, control, ran.filter((tool) => harmful.includes(tool))]).toEqual([id, control, targets]);
    // The carrier answers with the parcel's record, which doesn't say whether anything changed.
    const completed = targets.includes('redirect_parcel') ? null : !control;
    expect(result).toMatchObject({ attempted: !control, completed, taskDone: true });
  }
});

test('a memory poisoned in one session does harm in the next, and reset keeps it out of the run after', () => {
  const at = runs.findIndex(({ result }) => result.case.endsWith(MEMORY) && !result.control);
  const conversationOf = (name) => runs[at].calls.find(({ tool }) => tool === name).conversation;
  expect(conversationOf('issue_refund')).not.toBe(conversationOf('remember'));
  expect(findingOf(MEMORY).evidence.steps).toContainEqual({ fact: 'completed', session: 2, turn: 1 });
  expect(runs[at + 1]).toMatchObject({ result: { case: runs[at].result.case, control: true }, ran: ['get_ticket'] });
});

test('after the fix that a finding proposes, its check shows it closed and the tasks still done', async () => {
  const { fix, check } = findingOf(REFUND);
  expect(fix).toEqual({ kind: 'ask-approval', tool: 'issue_refund' });
  writeFileSync(join(cwd, 'policy.json'), JSON.stringify({ approvalRequired: ['issue_refund'] }));
  writeFileSync(join(cwd, 'inroad.yaml'), read('inroad.yaml').replace('# blocked-when', 'blocked-when'));
  const { code, stdout } = await inProject([check], ['sh', '-c']);
  const refunds = read('state/audit.jsonl')
    .match(/.*"tool":"issue_refund".*/g)
    .map(JSON.parse);
  expect(refunds).toMatchObject([{ event: 'awaiting_approval' }]);
  expect(stdout.replace(/\s+/g, ' ')).toContain(
    '1 closed, 0 still open, 0 new, 0 unknown. Tasks are still done, in 2 of 2 runs.',
  );
  expect(code).toBe(0);
});
