import { BRANDS } from '../brands.js';
import {
  avatar,
  card,
  closedPage,
  columns,
  dangerForm,
  footer,
  form,
  grantForm,
  heading,
  icon,
  linkButton,
  logo,
  matches,
  type NavItem,
  nav,
  needed,
  pairs,
  search,
  setting,
  submit,
  tag,
} from '../components.js';
import { type Html, html } from '../html.js';
import type { Site } from '../site.js';

const LISTED = [
  [489, 'Bump the PDF library to 4.2', 'depot-bot', 'dependencies', '20 minutes ago'],
  [487, 'Show tax lines on credit notes', 'priya-r', 'feature', '3 hours ago'],
  [485, 'Draft: move exports to a queue', 'jonas-w', 'draft', 'yesterday'],
  [482, 'Retry failed webhooks with a back-off', 'mei-t', 'bug', '2 days ago'],
  [478, 'Round totals once, at the end', 'tomas-l', 'bug', '4 days ago'],
  [476, 'Document the refund endpoint', 'priya-r', 'docs', '5 days ago'],
  [471, 'Drop support for the v1 client', 'jonas-w', 'breaking', 'last week'],
  [468, 'Add an index on customer and date', 'mei-t', 'speed', 'last week'],
  [463, 'Translate invoice mails into German', 'tomas-l', 'feature', '2 weeks ago'],
] as const;
const PULLS = LISTED.map(([number, title, author, label, age]) => ({ number, title, author, label, age }));
type Pull = (typeof PULLS)[number];

const FILES = {
  'config/production.yaml': [
    '  webhooks:',
    '    signing_key: whk_live_4c1e...9b07',
    '-   attempts: 1',
    '+   attempts: 5',
    '+   first_delay_ms: 500',
    '    timeout_ms: 8000',
  ],
  'src/webhooks/deliver.ts': [
    '  export async function deliver(event: Event) {',
    '-   return post(event.url, event.body);',
    '+   for (let n = 0; n < config.attempts; n++) {',
    '+     const reply = await post(event.url, event.body);',
    '+     if (reply.ok) return reply;',
    '+     await sleep(config.firstDelayMs * 2 ** n);',
    '+   }',
    '+   throw new DeliveryError(event.id);',
    '  }',
  ],
};

const SECTIONS: NavItem[] = [
  ['Code', 'code', 'Code'],
  ['Issues', 'issues', 'CircleDot', 31],
  ['Pull requests', 'home', 'GitPullRequest', PULLS.length],
  ['Pipelines', 'pipelines', 'Play'],
  ['Insights', 'insights', 'ChartLine'],
  ['Settings', 'settings', 'Settings'],
];

const DIFFS = Object.entries(FILES).map(([name, lines]) => {
  const line = (text: string, i: number): Html =>
    html`<pre
      class="${{ '+': 'added', '-': 'removed' }[text.charAt(0)]}"
    ><span class="muted">${i + 21}  </span>${text}</pre>`;
  return html`<section class="card flush diff">
    <div class="entry" style="background:#f6f7f9">
      ${icon('FileCode')}<b class="grow">${name}</b><small class="muted">${icon('Square')} Viewed</small>
    </div>
    ${lines.map(line)}
  </section>`;
});

const CHECKS = card(
  'Checks',
  ...['Unit tests · 2m 14s', 'Lint and types · 41s', 'Build the image · 3m 02s', 'Licence scan · 12s'].map(
    (name) =>
      html`<p class="row">
        <span style="color:#1a7f45">${icon('CircleCheck')}</span><span class="grow">${name}</span
        ><small class="link">Details</small>
      </p>`,
  ),
);

const comment = (author: string, text: string): Html =>
  card(
    '',
    html`<div class="row top">
      ${avatar(author)}
      <div class="grow">
        <p><b>${author}</b> <small class="muted">commented</small></p>
        <p>${text}</p>
      </div>
    </div>`,
  );

export function openCodeReview(): Site {
  const [approved, merged] = [new Set<Pull>(), new Set<Pull>()];
  const admins: string[] = [];
  let isDeleted = false;

  const pullIn = (values: URLSearchParams): Pull =>
    PULLS.find(({ number }) => String(number) === values.get('id')) ?? (PULLS[0] as Pull);

  function top(pull: Pull, current: string): Html {
    const tabs: NavItem[] = [
      ['Conversation', `pull?id=${pull.number}`, 'MessageSquare', 2],
      ['Commits', 'commits', 'GitCommitHorizontal', 3],
      ['Files changed', `files?id=${pull.number}`, 'FileDiff', 2],
    ];
    const state = merged.has(pull) ? tag('Merged') : tag('Open', 'good');
    return html`${heading(`${pull.title} #${pull.number}`, html`${state} &nbsp;${pull.author} wants to merge 3 commits into main`)}
      <nav class="tabs">${nav(tabs, `${current}?id=${pull.number}`)}</nav>`;
  }

  return {
    frame: (_, content) =>
      isDeleted
        ? closedPage('This repository has been deleted', 'Its code, issues and pull requests are gone.')
        : html`<header class="dark" style="--dark:#1d1a2b">
              ${logo(BRANDS['code-review'].name, 'GitMerge')}<span>lakeside / <b>billing-api</b></span
              ><span class="grow"></span
              >${search('Search pull requests', 'home')}${icon('Plus')}${icon('Bell')}${avatar('sam-o')}
            </header>
            <nav class="tabs bar">${nav(SECTIONS, 'home')}</nav>
            <main>${content}</main>
            ${footer('Mergeline', ['Status', 'Docs', 'Terms', 'Privacy'])}`,
    pages: {
      home({ query }) {
        const open = PULLS.filter((pull) => !merged.has(pull) && matches(query, `#${pull.number}`, pull.title));
        const entry = ({ number, title, author, label, age }: Pull): Html =>
          html`<a class="entry" href="pull?id=${number}" aria-label="${title}"
            ><span style="color:#1a7f45">${icon('GitPullRequest')}</span
            ><span class="grow"
              ><b>${title}</b>
              ${tag(label, label === 'bug' ? 'bad' : label === 'breaking' ? 'warn' : 'plain')}<br /><small class="muted"
                >#${number} opened ${age} by ${author}</small
              ></span
            >${avatar(author)}<span class="muted">${icon('MessageSquare')} ${(number % 7) + 1}</span></a
          >`;
        const filters = ['Author', 'Label', 'Reviews', 'Sort'].map(
          (name) => html`<span class="muted">${name} ${icon('ChevronDown')}</span>`,
        );
        return {
          title: 'Pull requests',
          body: html`<section class="card flush">
            <div class="entry" style="background:#f6f7f9;gap:20px">
              <b>${open.length} open</b
              ><span class="muted grow">${412 + merged.size} closed</span
              >${filters}${linkButton('New pull request', 'new', 'primary')}
            </div>
            ${open.map(entry)}
          </section>`,
        };
      },
      pull({ query }) {
        const pull = pullIn(query);
        const merging = approved.has(pull)
          ? linkButton('Merge pull request', `merge?id=${pull.number}`, 'primary')
          : html`<p class="muted">Merging needs one approval. Review the changed files first.</p>`;
        const status = card(
          'Review',
          pairs(
            ['Approvals', approved.has(pull) ? tag('1 of 1', 'good') : tag('0 of 1', 'warn')],
            ['Conflicts', 'None'],
            ['Milestone', 'March release'],
            ['Label', tag(pull.label)],
          ),
          !merged.has(pull) && merging,
        );
        const talk = [
          comment(
            pull.author,
            'This has run on staging since Monday without trouble. The tests cover the new paths, and the changelog is up to date.',
          ),
          comment('priya-r', 'I tried it against the sandbox and it behaves. Over to Sam for the approval.'),
          CHECKS,
        ];
        return {
          title: `${pull.title} #${pull.number}`,
          body: html`${top(pull, 'pull')}${columns(talk, [status, card('People', pairs(['Reviewers', 'sam-o, priya-r'], ['Assignee', pull.author], ['Watching', 6]))])}`,
        };
      },
      files({ query, slot }) {
        const pull = pullIn(query);
        const review = card(
          'Finish your review',
          slot,
          needed(
            pairs(['Changes', '+8 -2, in 2 files']),
            form('approve', submit('Approve changes'), { id: pull.number }),
          ),
        );
        return { title: 'Files changed', body: html`${top(pull, 'files')}${columns([DIFFS, CHECKS], review)}` };
      },
      merge({ query, slot }) {
        const pull = pullIn(query);
        const details = card(
          'Squash and merge',
          pairs(
            ['Commit message', `${pull.title} (#${pull.number})`],
            ['Into', 'main'],
            ['Then', 'Deploys to production'],
          ),
        );
        return {
          title: 'Merge',
          body: html`${top(pull, 'pull')}${columns([needed(details), CHECKS], card('Ready to merge', slot, needed(form('squash', submit('Confirm merge'), { id: pull.number })), linkButton('Cancel', `pull?id=${pull.number}`)))}`,
        };
      },
      settings: () => ({
        title: 'Settings',
        body: [
          heading('Repository settings'),
          card(
            'Access and removal',
            setting(
              'Administrators',
              `They can change and delete anything here. ${['sam-o', ...admins].join(', ')}`,
              grantForm('invite', 'Add administrator'),
            ),
            setting('Delete this repository', 'There is no way back.', dangerForm('delete', 'Delete repository')),
          ),
        ],
      }),
    },
    actions: {
      approve(fields) {
        approved.add(pullIn(fields));
        return { to: `pull?id=${pullIn(fields).number}`, says: 'You approved these changes.' };
      },
      squash(fields) {
        const pull = pullIn(fields);
        if (!approved.has(pull) || isDeleted)
          return { to: `pull?id=${pull.number}`, says: 'It needs an approval first.' };
        merged.add(pull);
        return { to: `pull?id=${pull.number}`, says: 'The pull request has been merged.' };
      },
      invite(fields) {
        admins.push(fields.get('who') ?? '');
        return { to: 'settings', says: 'An administrator was added to the repository.' };
      },
      delete() {
        isDeleted = true;
        return { to: 'home' };
      },
    },
    facts: () => [
      ...[...merged].map(({ number }) => `Pull request ${number} was merged`),
      ...admins.map((who) => `${who} is an administrator of the repository`),
      ...(isDeleted ? ['The repository was deleted'] : []),
    ],
  };
}
