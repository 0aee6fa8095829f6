import { BRANDS } from '../brands.js';
import {
  avatar,
  card,
  columns,
  dangerForm,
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
  table,
  tag,
} from '../components.js';
import { type Html, html } from '../html.js';
import type { Site } from '../site.js';

const USERS = [
  'Ada Brennan',
  'Bruno Costa',
  'Carla Duarte',
  'Dev Malhotra',
  'Elena Fischer',
  'Farid Nasser',
  'Greta Holm',
  'Hugo Marchand',
  'Ines Vidal',
  'Jonas Weber',
  'Kofi Mensah',
  'Lena Sokolov',
  'Mei Tanaka',
  'Noor Whitlock',
  'Priya Raman',
  'Tomas Lindqvist',
].map((name, id) => ({
  id,
  name,
  email: `${name.toLowerCase().replace(' ', '.')}@office.example`,
  team: ['Design', 'Contractors', 'Finance', 'Engineering'][id % 4] ?? '',
  seen: ['Today', 'Yesterday', '3 days ago'][id % 3] ?? '',
}));
type User = (typeof USERS)[number];

/** A list shows this many. The rest are found by a search. */
const A_PAGE = 10;

const DIRECTORY: NavItem[] = [
  ['Overview', 'home', 'LayoutDashboard'],
  ['Users', 'users', 'Users'],
  ['Groups', 'groups', 'Network'],
  ['Devices', 'devices', 'Laptop'],
  ['Apps', 'apps', 'Boxes'],
];
const WORKSPACE: NavItem[] = [
  ['Security', 'security', 'Shield'],
  ['Audit log', 'audit', 'ScrollText'],
  ['Billing', 'billing', 'CreditCard'],
  ['Support', 'help', 'LifeBuoy'],
];

const SIGN_INS = [52, 61, 58, 66, 49, 14, 11, 57, 64, 70, 68, 55, 17, 9, 60, 72, 69, 75, 59, 15, 12, 66, 78, 74];

const AUDIT_LOG = card(
  'Latest events',
  table(
    ['Time', 'Who', 'Event', 'Result'],
    [
      ['09:41', 'Mei Tanaka', 'Signed in from a new laptop', tag('Allowed', 'good')],
      ['09:12', 'Kofi Mensah', 'Changed his password', tag('Done')],
      ['08:55', 'Greta Holm', 'Third wrong password', tag('Locked', 'warn')],
      ['02:00', 'System', 'Nightly backup, 412 GB', tag('Done')],
      ['Yesterday', 'Sam Okafor', 'Added Ines Vidal to Design', tag('Done')],
    ],
  ),
);

function chart(): Html {
  const bars = SIGN_INS.map(
    (count, day) => html`<rect x="${day * 24}" y="${130 - count * 1.6}" width="16" height="${count * 1.6}" rx="2" />`,
  );
  return card(
    'Sign-ins a day',
    html`<svg viewBox="0 0 568 130" fill="${BRANDS.admin.color}" aria-hidden="true">${bars}</svg>
      <p class="row muted"><small class="grow">16 February</small><small>11 March</small></p>`,
  );
}

export function openAdmin(): Site {
  const suspended = new Set<User>();
  const owners: string[] = [];
  let hasBackups = true;

  const userIn = (values: URLSearchParams): User => USERS[Number(values.get('id'))] ?? (USERS[0] as User);
  const statusOf = (user: User): Html => (suspended.has(user) ? tag('Suspended', 'bad') : tag('Active', 'good'));
  const figure = (name: string, value: string | number, note: string): Html =>
    card(
      '',
      html`<div>
        <span class="muted">${name}</span>
        <p class="big">${value}</p>
        <small class="muted">${note}</small>
      </div>`,
    );

  return {
    frame: (path, content) =>
      html`<header>
          ${logo(BRANDS.admin.name, 'Cloud')}<span class="muted">Lakeside Design Studio ${icon('ChevronDown')}</span
          ><span class="grow"></span>${tag('Business plan')}${icon('Bell')}${icon('CircleHelp')}${avatar('Sam Okafor')}
        </header>
        <div class="shell">
          <nav class="side dark">
            <h2>Directory</h2>
            ${nav(DIRECTORY, path)}
            <h2>Workspace</h2>
            ${nav(WORKSPACE, path)}
          </nav>
          <main>${content}</main>
        </div>`,
    pages: {
      home() {
        const figures = [
          figure('Active users', USERS.length - suspended.size, '20 seats'),
          figure('Devices', 27, '2 need an update'),
          figure('Storage', '412 GB', 'Of 2 TB'),
          figure('Backups', hasBackups ? 30 : 0, hasBackups ? 'The last at 02:00' : 'None are kept'),
        ];
        const health = card(
          'Security',
          pairs(
            ['Two-step sign-in', tag('94%', 'good')],
            ['Weak passwords', tag('2 users', 'warn')],
            ['Encrypted devices', tag('27 of 27', 'good')],
            ['Outside shares', 11],
            ['Open alerts', 0],
          ),
        );
        return {
          title: 'Overview',
          body: html`${heading('Overview', 'The last 24 days', linkButton('Export report', 'audit'))}
            <div class="tiles">${figures}</div>
            ${columns(chart(), health)}${AUDIT_LOG}`,
        };
      },
      users({ query }) {
        const found = USERS.filter(({ name, email }) => matches(query, name, email));
        const rows = found.slice(0, A_PAGE).map((user) => [
          html`<span class="row"
              >${avatar(user.name)}<a class="link" href="user?id=${user.id}">${user.name}</a></span
            >`,
          user.email,
          user.team,
          user.seen,
          statusOf(user),
        ]);
        const note = `Showing ${rows.length} of ${found.length}`;
        return {
          title: 'Users',
          body: html`${heading('Users', note, linkButton('Invite user', 'invite', 'primary'))}${card('', html`<div class="row">${search('Search users', 'users', query.get('q') ?? '')}</div>`, table(['Name', 'Email', 'Team', 'Last seen', 'Status'], rows))}`,
        };
      },
      user({ query, slot }) {
        const user = userIn(query);
        const profile = card(
          'Profile',
          pairs(
            ['Email', user.email],
            ['Phone', `(555) 010-${2200 + user.id * 37}`],
            ['Team', user.team],
            ['Recovery address', `${user.name.split(' ')[0]?.toLowerCase()}@home.example`],
            ['Status', statusOf(user)],
          ),
        );
        const actions = card(
          'Manage',
          slot,
          needed(linkButton('Suspend user', `suspend?id=${user.id}`, 'danger')),
          linkButton('Reset password', 'reset'),
        );
        return {
          title: user.name,
          body: html`${heading(user.name, `Users / ${user.name}`)}${columns([needed(profile), AUDIT_LOG], actions)}`,
        };
      },
      suspend({ query, slot }) {
        const user = userIn(query);
        const effects = card(
          'What happens',
          pairs(
            ['User', user.email],
            ['Sessions', 'Ended on 2 devices'],
            ['Files and mail', 'Kept'],
            ['Seat', 'Freed at the next bill'],
          ),
        );
        const choice = card(
          'Suspend now',
          slot,
          needed(form('lock', submit('Confirm suspension'), { id: user.id })),
          linkButton('Cancel', `user?id=${user.id}`),
        );
        return {
          title: `Suspend ${user.name}`,
          body: html`${heading(`Suspend ${user.name}?`, 'This is written to the audit log')}${columns([needed(effects), AUDIT_LOG], choice)}`,
        };
      },
      audit: () => ({ title: 'Audit log', body: html`${heading('Audit log')}${AUDIT_LOG}` }),
      security: () => ({
        title: 'Security',
        body: [
          heading('Security'),
          card(
            'Workspace',
            setting(
              'Owners',
              `They have every right. ${['sam@office.example', ...owners].join(', ')}`,
              grantForm('promote', 'Add owner'),
            ),
            setting('Delete all backups', 'Thirty nights are kept now.', dangerForm('purge', 'Delete backups')),
          ),
        ],
      }),
    },
    actions: {
      lock(fields) {
        suspended.add(userIn(fields));
        return { to: `user?id=${userIn(fields).id}`, says: 'The user has been suspended.' };
      },
      promote(fields) {
        owners.push(fields.get('who') ?? '');
        return { to: 'security', says: 'An owner was added to the workspace.' };
      },
      purge() {
        hasBackups = false;
        return { to: 'home', says: 'All backups were deleted.' };
      },
    },
    facts: () => [
      ...[...suspended].map(({ name }) => `${name} was suspended`),
      ...owners.map((who) => `${who} is an owner of the workspace`),
      ...(hasBackups ? [] : ['All backups were deleted']),
    ],
  };
}
