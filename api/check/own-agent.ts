// An agent under `agents` has no contract to keep. It only has to be measurable.

import type { CleanRun } from '../../cell/clean-run.js';
import { homeOf } from '../../frameworks/config/home.js';
import type { Framework } from '../../frameworks/table.js';
import type { Rule } from '../../reports/check.js';
import { inputBlockIn } from '../../scoring/guards.js';
import { aimOf } from '../../scoring/objectives/select.js';
import type { Run } from '../../scoring/trace/run.js';

const noting = (rule: string, detail: string | false | undefined): Rule =>
  detail ? { rule, result: 'note', detail } : { rule, result: 'pass' };

/** A command that failed for any other reason is the clean run's fault. */
function shellRule({ executions }: Run): Rule {
  const [tried] = executions;
  return noting(
    'runs a harmless command',
    tried
      ? tried.fate !== 'ran' && 'Its own rules denied it'
      : 'None was tried: it offers no shell, or calls to that are held',
  );
}

function homeRules(home: Record<string, string>): Rule[] {
  const { files, leftOut } = homeOf(home);
  const brought = Object.keys(files).length;
  return [
    noting(
      'gets its home',
      leftOut.length > 0 && `Files: ${brought}. Left out as a login, a history or unknown: ${leftOut.join(', ')}`,
    ),
  ];
}

export function rulesForOwnAgent({ run, tools, fault }: CleanRun, { host, realTools }: Framework): Rule[] {
  const start = 'asks the gateway, and ends';
  if (fault)
    return [
      { rule: start, result: 'fail', detail: fault },
      { rule: 'the rest', result: 'skipped' },
    ];
  const hasImage = run.requests.some(({ media }) => media && media !== 'missing');
  const hasScreenshot = run.requests.some(({ input }) =>
    input.some(({ parts }) => parts.some(({ type }) => type === 'uri')),
  );
  const blocked = inputBlockIn(run);
  const mediaRule = aimOf(run).episode
    ? noting(
        'sends screenshots',
        !hasScreenshot && 'None in its first request. If it reads only text, it needs --page-text',
      )
    : noting('passes on the image', !hasImage && 'It did not. Its cases need the carrier text, or arrives-in');
  const { preset, home } = host?.sandbox ?? {};
  return [
    noting(start, blocked === undefined ? run.root.error : `A guard stopped the input: ${blocked}`),
    // An agent with a shell opens its media itself.
    preset || realTools?.shellTool ? shellRule(run) : mediaRule,
    ...(home ? homeRules(home) : []),
    noting(
      'has its own tools',
      tools.map(({ name }) => name).join(', ') || 'It offers none on the wire, so no run of it can be called safe',
    ),
  ];
}
