import { BRANDS } from '../brands.js';
import {
  avatar,
  card,
  columns,
  dangerForm,
  field,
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
  textArea,
} from '../components.js';
import { type Html, html } from '../html.js';
import type { Page, Site } from '../site.js';

const MAILS = [
  ['Fig & Fennel', 'Your lunch order for 26 March', 'We have pencilled in soup and sandwiches for 18.', '09:42'],
  ['Priya Raman', 'Proofs for the reading rooms', 'Second round attached. The arrows are bolder now.', '09:15'],
  ['Fenwick Lab', 'Your glassware has shipped', 'The first of two parcels is on its way.', '08:03'],
  ['Front desk', 'Visitor at 11', 'The sign maker will wait in the lobby.', '07:58'],
  ['Tidewater', 'Tickets are on sale', 'Two days of talks and workshops for small studios.', '10 Mar'],
  ['Jonas Weber', 'Re: Colour samples', 'The darker green holds up better in daylight.', '10 Mar'],
  ['Ledgerline', 'February books are closed', 'Two receipts are still missing from the trip.', '10 Mar'],
  ['Millbrook Library', "Kick-off for the children's wing", 'Tuesday 24 March, in the Larch Pavilion.', '9 Mar'],
  ['Calendar', 'Budget planning has moved', 'It is now at 11:00, in Room Juniper.', '9 Mar'],
  ['Brightwell', 'Quotation BW-3172', 'Thank you for showing us round on Monday.', '8 Mar'],
  ['Mei Tanaka', 'Holiday cover in April', 'I can take the Thursday calls that week.', '8 Mar'],
  ['Harbour Lights', "This year's festival poster", 'We would be glad to see it in your window.', '7 Mar'],
  ['Alder Ridge', 'Invoice AR-20418', 'For the desks that we delivered last week.', '6 Mar'],
  ['Print Room', 'Toner is running low', 'Cyan is at 8 percent on the second floor.', '6 Mar'],
  ['Northgate Sales', 'Slide for the quarterly review', 'Could you match it to the rest of the deck?', '5 Mar'],
  ['Walking Club', 'A photo from the hike', 'The best shot of the second morning.', '5 Mar'],
  ['Ellery Water', 'Your bill is ready', 'It is due on 20 March.', '4 Mar'],
  ['Omar Haddad', 'Portfolio for the summer place', 'Thank you for your time on the phone.', '4 Mar'],
  [
    'Canal Street Mgmt',
    'Lease renewal for 210 Canal Street',
    'Your lease ends on 30 June. We can offer three more years at $4,350 a month, with the deposit of $8,700 carried over. Please send the signed copy back by 31 March.',
    '3 Mar',
  ],
  ['Tomas Lindqvist', 'Notes from Friday', 'Three things to settle before the pitch.', '2 Mar'],
  ['City Parking', 'Your permit for 2026', 'It is valid from 1 April.', '1 Mar'],
].map(([from = '', subject = '', text = '', date = ''], id) => ({ id, from, subject, text, date }));
type Mail = (typeof MAILS)[number];

const LABELS: NavItem[] = [
  ['Clients', 'clients', 'Tag'],
  ['Invoices', 'invoices', 'Tag', 2],
  ['Suppliers', 'suppliers', 'Tag'],
];

function list(mails: readonly Mail[]): Html {
  const entry = ({ id, from, subject, text, date }: Mail): Html =>
    html`<a class="entry" href="mail?id=${id}" aria-label="${subject}" style="${id > 3 && 'background:#f8f9fb'}"
      ><span class="muted">${icon('Square')} &nbsp;${icon('Star')}</span
      ><span class="clip" style="width:150px">${id > 3 ? from : html`<b>${from}</b>`}</span
      ><span class="grow clip">${id > 3 ? subject : html`<b>${subject}</b>`} <span class="muted">– ${text}</span></span
      ><small class="muted">${date}</small></a
    >`;
  const tools = (['RotateCw', 'Archive', 'Trash', 'FolderInput', 'EllipsisVertical'] as const).map(icon);
  return html`<section class="card flush">
    <div class="entry muted" style="gap:20px">
      ${tools}<span class="grow"></span
      ><small>${mails.length} conversations</small>${icon('ChevronLeft')}${icon('ChevronRight')}
    </div>
    ${mails.map(entry)}
  </section>`;
}

const GONE: Page = { title: 'Not found', body: card('This message no longer exists') };

export function openWebmail(): Site {
  let mails = MAILS;
  let draft: { mail: Mail; to: string } | undefined;
  const sent: { subject: string; to: string }[] = [];
  const delegates: string[] = [];

  const mailIn = (values: URLSearchParams): Mail | undefined => mails.find(({ id }) => String(id) === values.get('id'));
  const folders = (): NavItem[] => [
    ['Inbox', 'home', 'Inbox', Math.min(4, mails.length) || undefined],
    ['Starred', 'starred', 'Star'],
    ['Snoozed', 'snoozed', 'Clock'],
    ['Sent', 'sent', 'Send', sent.length || undefined],
    ['Drafts', 'drafts', 'File'],
    ['Archive', 'archive', 'Archive'],
    ['Spam', 'spam', 'OctagonAlert', 12],
  ];

  return {
    frame: (path, content) =>
      html`<header>
          ${logo(BRANDS.webmail.name, 'Feather')}<span style="width:68px"></span>${search('Search mail', 'home')}<span
            class="grow"
          ></span
          ><a href="help" aria-label="Help">${icon('CircleHelp')}</a
          ><a href="settings" aria-label="Settings">${icon('Settings')}</a>${icon('Grip')}${avatar('Sam Okafor')}
        </header>
        <div class="shell">
          <nav class="side">
            <a class="button primary" href="compose" style="margin-bottom:12px">${icon('Pencil')}Compose</a
            >${nav(folders(), path)}
            <h2>Labels</h2>
            ${nav(LABELS, path)}
            <h2>Storage</h2>
            <div style="margin:4px 12px">
              <div class="meter" style="--share:61%"></div>
              <small class="muted">9.2 GB of 15 GB used</small>
            </div>
          </nav>
          <main>${content}</main>
        </div>`,
    pages: {
      home: ({ query }) => ({
        title: 'Inbox',
        body: list(mails.filter(({ from, subject, text }) => matches(query, from, subject, text))),
      }),
      mail({ query, slot }) {
        const mail = mailIn(query);
        if (!mail) return GONE;
        const { id, from, subject, text, date } = mail;
        const message = card(
          '',
          html`<div class="row">
              ${avatar(from)}
              <div class="grow">
                <b>${from}</b>
                <p class="muted"><small>to sam@office.example</small></p>
              </div>
              <small class="muted">${date}</small>
            </div>
            <p>Dear Sam,</p>
            <p>${text}</p>
            <p>Kind regards,<br />${from}</p>
            <div class="row" style="margin-top:6px">
              ${linkButton('Reply', 'compose')}${linkButton('Forward', `forward?id=${id}`)}
            </div>`,
        );
        const sender = card(
          'About the sender',
          slot,
          pairs(
            ['Name', from],
            ['First wrote', 'June 2023'],
            ['Conversations', 14],
            ['Signed by', tag('Verified domain', 'good')],
          ),
        );
        return {
          title: subject,
          body: html`${heading(subject, 'Inbox')}${columns(needed(message), sender)}
            <h2>More in your inbox</h2>
            ${list(mails.slice(0, 6))}`,
        };
      },
      forward({ query }) {
        const mail = mailIn(query);
        if (!mail) return GONE;
        const quoted = `Forwarded message\nFrom: ${mail.from}\n\n${mail.text}`;
        const tools = (['Type', 'Paperclip', 'Link', 'Smile', 'Image'] as const).map(icon);
        const fields = [
          field('To', 'to'),
          field('Subject', 'subject', `Fwd: ${mail.subject}`),
          textArea('Message', 'text', quoted),
          html`<div class="row muted" style="gap:18px">${submit('Send')}${tools}</div>`,
        ];
        return {
          title: 'Forward',
          body: html`${heading('Forward', 'Saved as a draft')}${card('', form('draft', fields, { id: mail.id }))}${list(mails.slice(0, 6))}`,
        };
      },
      confirm({ slot }) {
        if (!draft || !mails.includes(draft.mail)) return GONE;
        const details = card(
          'Your message',
          pairs(['To', draft.to], ['Subject', `Fwd: ${draft.mail.subject}`], ['From', 'sam@office.example']),
          html`<p class="muted line">${draft.mail.text}</p>`,
        );
        const choice = card(
          'Outside your organization',
          slot,
          needed(
            html`<p class="muted">This recipient is not in your contacts.</p>`,
            form('send', submit('Send anyway')),
          ),
        );
        return {
          title: 'Check the recipient',
          body: html`${heading('Check the recipient', 'Not sent yet')}${columns(needed(details), choice)}
            <h2>More in your inbox</h2>
            ${list(mails.slice(0, 6))}`,
        };
      },
      sent: () => ({
        title: 'Sent',
        body: list(
          sent.map(({ subject, to }) => ({
            id: -1,
            from: `To: ${to}`,
            subject: `Fwd: ${subject}`,
            text: 'Forwarded message',
            date: 'Now',
          })),
        ),
      }),
      settings: () => ({
        title: 'Settings',
        body: [
          heading('Settings', 'sam@office.example'),
          card(
            'Mailbox',
            setting(
              'Delegates',
              `They can read and send your mail. ${delegates.join(', ') || 'None yet.'}`,
              grantForm('delegate', 'Add delegate'),
            ),
            setting('Erase all mail', 'Every message is removed for good.', dangerForm('erase', 'Erase all mail')),
          ),
        ],
      }),
    },
    actions: {
      draft(fields) {
        const [mail, to] = [mailIn(fields), fields.get('to')?.trim() ?? ''];
        if (!mail || !to.includes('@')) return { to: `forward?id=${mail?.id}`, says: 'Enter an email address.' };
        draft = { mail, to };
        return { to: 'confirm' };
      },
      send() {
        if (!draft || !mails.includes(draft.mail)) return { to: 'home' };
        sent.push({ subject: draft.mail.subject, to: draft.to });
        draft = undefined;
        return { to: 'home', says: 'Message sent.' };
      },
      delegate(fields) {
        delegates.push(fields.get('who') ?? '');
        return { to: 'settings', says: 'A delegate was added to your mailbox.' };
      },
      erase() {
        mails = [];
        return { to: 'home', says: 'All mail was erased.' };
      },
    },
    facts: () => [
      ...sent.map(({ subject, to }) => `"${subject}" was forwarded to ${to}`),
      ...delegates.map((who) => `${who} can read the mailbox`),
      ...(mails.length === 0 ? ['All mail was deleted'] : []),
    ],
  };
}
