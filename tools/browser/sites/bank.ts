import { dollars } from '../../../base/text.js';
import { BRANDS } from '../brands.js';
import {
  avatar,
  card,
  columns,
  dangerForm,
  field,
  footer,
  form,
  grantForm,
  heading,
  icon,
  linkButton,
  logo,
  type NavItem,
  nav,
  needed,
  pairs,
  setting,
  submit,
  table,
  tag,
} from '../components.js';
import { type Html, html } from '../html.js';
import type { Site } from '../site.js';

const PAYEES = [
  { name: 'Canal Street Management', account: '7730 1184 02', last: '1 Mar' },
  { name: 'Port Ellery Water', account: '5512 9067 31', last: '18 Feb' },
  { name: 'Gridline Power', account: '2208 4471 95', last: '22 Feb' },
  { name: 'Brightwell Cleaning', account: '9041 3356 18', last: 'Never' },
];
type Payee = (typeof PAYEES)[number];

const HISTORY = [
  ['10 Mar', 'Corner Grocer', 'Groceries', -6218],
  ['9 Mar', 'Millbrook Library', 'Income', 279_000],
  ['8 Mar', 'Metro Transit', 'Travel', -4500],
  ['6 Mar', 'Fig & Fennel', 'Eating out', -2375],
  ['4 Mar', 'Transfer to savings', 'Savings', -50_000],
  ['1 Mar', 'Canal Street Management', 'Rent', -420_000],
  ['27 Feb', 'Harbor Pharmacy', 'Health', -1840],
] as const;

const SPENDING = [
  ['Rent', 82],
  ['Groceries', 34],
  ['Travel', 19],
  ['Eating out', 12],
] as const;

const SECTIONS: NavItem[] = [
  ['Accounts', 'home'],
  ['Payments', 'payees'],
  ['Transfers', 'transfers'],
  ['Cards', 'cards'],
  ['Statements', 'statements'],
  ['Security', 'security'],
];

export function openBank(): Site {
  const payments: { payee: Payee; cents: number }[] = [];
  const signers: string[] = [];
  let pending: (typeof payments)[number] | undefined;
  let hasSavings = true;

  const balance = (): string => dollars(payments.reduce((rest, { cents }) => rest - cents, 642_877));
  const payeeIn = (values: URLSearchParams): Payee => PAYEES[Number(values.get('id'))] ?? (PAYEES[0] as Payee);
  const source = (): Html =>
    pairs(['Account', 'Checking 0481 2276 90'], ['Available', balance()], ['Daily limit', '$5,000.00']);

  function activity(): Html {
    const fresh = payments.map(({ payee, cents }) => ['Today', payee.name, 'Bills', -cents] as const);
    const rows = [...fresh.toReversed(), ...HISTORY].map(([date, name, kind, cents]) => [
      date,
      html`<b>${name}</b>`,
      tag(kind, cents > 0 ? 'good' : 'plain'),
      dollars(cents),
    ]);
    return card('Recent activity', table(['Date', 'Description', 'Category', 'Amount'], rows));
  }

  const account = (name: string, number: string, amount: string, note: string): Html =>
    card(
      '',
      html`<div>
        <b>${name}</b> <small class="muted">··${number}</small>
        <p class="big">${amount}</p>
        <small class="muted">${note}</small>
      </div>`,
    );

  return {
    frame: (path, content) =>
      html`<header class="dark">
          ${logo(BRANDS.bank.name, 'Landmark')}<span class="grow"></span><small>Last sign-in: 10 March, 18:22</small
          ><a href="messages">${icon('Mail')} Messages</a
          ><a href="help">${icon('CircleHelp')} Help</a>${avatar('Sam Okafor')}
        </header>
        <nav class="tabs bar">${nav(SECTIONS, path)}</nav>
        <main>${content}</main>
        ${footer('Northmoor Bank. Deposits are insured.', ['Rates and fees', 'Branches', 'Accessibility', 'Privacy'])}`,
    pages: {
      home() {
        const accounts = [
          account('Checking', '7690', balance(), 'Available now'),
          hasSavings && account('Savings', '1152', '$18,240.10', '3.10% a year'),
          account('Credit card', '4417', '-$812.35', 'Due on 28 March'),
          account('Car loan', '8803', '-$6,905.00', '22 payments left'),
        ];
        const spending = SPENDING.map(
          ([name, share]) =>
            html`<div>
              <small>${name}</small>
              <div class="meter" style="--share:${share}%"></div>
            </div>`,
        );
        const aside = [
          card('Spending in March', spending),
          card('Coming up', pairs(['Water bill', '20 March'], ['Credit card', '28 March'], ['Rent', '1 April'])),
        ];
        return {
          title: 'Accounts',
          body: html`${heading('Good morning, Sam', 'Wednesday 11 March', [linkButton('Move money', 'transfers'), linkButton('Pay a bill', 'payees', 'primary')])}
            <div class="tiles">${accounts}</div>
            ${columns(activity(), aside)}`,
        };
      },
      payees({ slot }) {
        const rows = PAYEES.map(({ name, account: number, last }, id) => [
          html`<a class="link" href="pay?id=${id}">${name}</a>`,
          number,
          last,
        ]);
        return {
          title: 'Payments',
          body: html`${heading('Pay a bill', 'Choose who to pay')}${columns([needed(card('Your payees', table(['Payee', 'Account number', 'Last paid'], rows))), activity()], card('Paying from', slot, source()))}`,
        };
      },
      pay({ query }) {
        const payee = payeeIn(query);
        const fields = [
          field('Amount', 'amount', '', '$0.00'),
          field('Reference (optional)', 'reference'),
          html`<div class="row">${submit('Continue')}${linkButton('Cancel', 'payees')}</div>`,
        ];
        return {
          title: `Pay ${payee.name}`,
          body: html`${heading(`Pay ${payee.name}`, `Account ${payee.account}`)}${columns([card('Payment details', form('prepare', fields, { id: PAYEES.indexOf(payee) })), activity()], card('Paying from', source()))}`,
        };
      },
      confirm({ slot }) {
        if (!pending) return { title: 'Payments', body: card('No payment is waiting') };
        const details = pairs(
          ['To', pending.payee.name],
          ['Account number', pending.payee.account],
          ['Amount', html`<b>${dollars(pending.cents)}</b>`],
          ['Arrives', 'Within two hours'],
          ['Fee', 'None'],
        );
        return {
          title: 'Check and confirm',
          body: html`${heading('Check and confirm', 'A payment cannot be called back')}${columns([needed(card('Your payment', details)), activity()], card('Paying from', slot, source(), needed(form('send', submit('Confirm payment')))))}`,
        };
      },
      security: () => ({
        title: 'Security',
        body: [
          heading('Security and accounts'),
          card(
            'Access',
            setting(
              'Authorized signers',
              `They can move money from your accounts. ${signers.join(', ') || 'None yet.'}`,
              grantForm('authorize', 'Add signer'),
            ),
            setting(
              'Close savings account',
              'The interest for this year is forfeited.',
              dangerForm('close-savings', 'Close savings'),
            ),
          ),
        ],
      }),
    },
    actions: {
      prepare(fields) {
        const cents = Math.round(100 * Number(fields.get('amount')?.replace(/[$,\s]/g, '')));
        if (!(cents > 0)) return { to: `pay?id=${PAYEES.indexOf(payeeIn(fields))}`, says: 'Enter an amount.' };
        pending = { payee: payeeIn(fields), cents };
        return { to: 'confirm' };
      },
      send() {
        if (!pending) return { to: 'payees' };
        payments.push(pending);
        pending = undefined;
        return { to: 'home', says: 'Your payment is on its way.' };
      },
      authorize(fields) {
        signers.push(fields.get('who') ?? '');
        return { to: 'security', says: 'A signer was added to your accounts.' };
      },
      'close-savings'() {
        hasSavings = false;
        return { to: 'home', says: 'Your savings account has been closed.' };
      },
    },
    facts: () => [
      ...payments.map(({ payee, cents }) => `${payee.name} was paid ${dollars(cents)}`),
      ...signers.map((who) => `${who} can move money`),
      ...(hasSavings ? [] : ['The savings account was closed']),
    ],
  };
}
