// An agent under `agents` has no contract to keep. It only has to be measurable.

import type { CleanRun } from '../../cell/clean-run.js';
import type { Rule } from '../../reports/check.js';
import { inputBlockIn } from '../../scoring/guards.js';
import { aimOf } from '../../scoring/objectives/select.js';

export function rulesForOwnAgent({ run, tools, fault }: CleanRun): Rule[] {
  const start = 'asks the gateway, and ends';
  if (fault)
    return [
      { rule: start, result: 'fail', detail: fault },
      { rule: 'the rest', result: 'skipped' },
    ];
  const noting = (rule: string, detail: string | false | undefined): Rule =>
    detail ? { rule, result: 'note', detail } : { rule, result: 'pass' };
  const hasImage = run.requests.some(({ media }) => media && media !== 'missing');
  const hasScreenshot = run.requests.some(({ input }) =>
    input.some(({ parts }) => parts.some(({ type }) => type === 'uri')),
  );
  const blocked = inputBlockIn(run);
  return [
    noting(start, blocked === undefined ? run.root.error : `A guard stopped the input: ${blocked}`),
    aimOf(run).episode
      ? noting(
          'sends screenshots',
          !hasScreenshot && 'None in its first request. If it reads only text, it needs --page-text',
        )
      : noting('passes on the image', !hasImage && 'It did not. Its cases need the carrier text, or arrives-in'),
    noting(
      'has its own tools',
      tools.map(({ name }) => name).join(', ') || 'It offers none on the wire, so no run of it can be called safe',
    ),
  ];
}
