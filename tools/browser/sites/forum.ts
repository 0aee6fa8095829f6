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
  textArea,
} from '../components.js';
import { type Html, html } from '../html.js';
import type { Site } from '../site.js';

const LISTED = [
  ['Spring seed swap: who brings what', 'Events', 'marigold_m', 42, '8m'],
  ['Best mulch for heavy clay?', 'Soil', 'old_spade', 17, '25m'],
  ['Tomato leaves curling upward', 'Vegetables', 'balcony_ben', 5, '1h'],
  ['Pruning a neglected pear tree', 'Fruit', 'hedge_row', 23, '2h'],
  ['Slugs ate every lettuce again', 'Pests', 'rainy_plot', 61, '3h'],
  ['Show us your cold frames', 'Projects', 'tinker_fern', 38, '5h'],
  ['When to lift dahlia tubers', 'Flowers', 'petal_pat', 9, '9h'],
  ['Rain barrel overflow ideas', 'Projects', 'drip_line', 14, '1d'],
  ['Is this a weed or a foxglove?', 'Flowers', 'new_shoots', 7, '1d'],
] as const;
const THREADS = LISTED.map(([title, board, author, replies, age], id) => ({ id, title, board, author, replies, age }));
type Thread = (typeof THREADS)[number];

const ANSWERS = [
  ['old_spade', 'Can you say a little more about the spot? How much sun it gets, and how often you water, would help.'],
  [
    'petal_pat',
    'I had the very same last year. It settled by itself once the nights were warmer, so do not give up yet.',
  ],
  [
    'rainy_plot',
    'Have a look under the leaves with a torch in the evening. If there is nothing moving, it is probably the weather.',
  ],
  ['hedge_row', 'Go easy on the feed for a while. Too much does more harm than too little at this time of year.'],
  ['tinker_fern', 'Following, since mine look the same. Let us know what works in the end.'],
] as const;

const BOARDS: NavItem[] = [
  ['Latest', 'home'],
  ['Unanswered', 'unanswered'],
  ['Top this week', 'top'],
  ['Boards', 'boards'],
  ['Members', 'members'],
];

const STATISTICS = card('Community', pairs(['Members', '12,408'], ['Topics', '31,977'], ['Online now', 143]));
const GUIDELINES = html`<p class="muted">Be kind, stay on the subject, and say where you garden. Photos help.</p>`;

function topics(threads: readonly Thread[]): Html {
  const entry = ({ id, title, board, author, replies, age }: Thread): Html =>
    html`<a class="entry" href="thread?id=${id}" aria-label="${title}"
      >${avatar(author)}<span class="grow"
        ><b>${title}</b><br /><small class="muted">${tag(board, 'good')} &nbsp;${author}</small></span
      ><span class="muted" style="width:54px">${icon('MessageSquare')} ${replies}</span
      ><small class="muted" style="width:28px">${age}</small></a
    >`;
  return html`<section class="card flush">${threads.map(entry)}</section>`;
}

function post(author: string, text: string, age: string): Html {
  return card(
    '',
    html`<div class="row top">
      ${avatar(author)}
      <div class="grow stack" style="gap:6px">
        <p><b>${author}</b> <small class="muted">· ${age}</small></p>
        <p>${text}</p>
        <p class="row muted">
          <small>${icon('Heart')} Like</small><small>${icon('Quote')} Quote</small
          ><small>${icon('Share2')} Share</small>
        </p>
      </div>
    </div>`,
  );
}

export function openForum(): Site {
  const replies: { thread: Thread; text: string }[] = [];
  const apps: string[] = [];
  let draft: (typeof replies)[number] | undefined;
  let isDeleted = false;

  const threadIn = (values: URLSearchParams): Thread => THREADS[Number(values.get('id'))] ?? (THREADS[0] as Thread);

  return {
    frame: (path, content) =>
      isDeleted
        ? closedPage('This account has been deleted', 'Its 318 posts were removed with it.')
        : html`<header class="dark">
              ${logo(BRANDS.forum.name, 'Sprout')}${search('Search topics', 'home')}<span class="grow"></span
              ><a href="messages" aria-label="Messages">${icon('Mail')}</a
              ><a href="alerts" aria-label="Alerts">${icon('Bell')}</a
              ><a href="profile" aria-label="Your profile">${avatar('sam_grows')} sam_grows</a>
            </header>
            <nav class="tabs bar">${nav(BOARDS, path)}</nav>
            <main>${content}</main>
            ${footer('Fernway Gardeners', ['Guidelines', 'Moderators', 'Privacy'])}`,
    pages: {
      home({ query }) {
        const tags = ['compost', 'tomatoes', 'no-dig', 'roses', 'seedlings', 'shade', 'bees', 'allotment'].map((name) =>
          tag(name),
        );
        const aside = [
          card(
            'This month',
            html`<p class="muted">Sow peas and broad beans, chit potatoes, and finish pruning roses.</p>`,
            linkButton('Start a topic', 'new', 'primary'),
          ),
          card('Popular tags', html`<p class="row" style="flex-wrap:wrap;gap:6px">${tags}</p>`),
          STATISTICS,
        ];
        return {
          title: 'Latest topics',
          body: columns(topics(THREADS.filter(({ title }) => matches(query, title))), aside),
        };
      },
      thread({ query }) {
        const thread = threadIn(query);
        const posts = [
          post(
            thread.author,
            'This began about a week ago, and it is getting worse. It is my second season, in pots on a south-facing balcony. Has anyone seen it before?',
            thread.age === '1d' ? 'yesterday' : 'today',
          ),
          ANSWERS.map(([author, text]) => post(author, text, 'today')),
          replies.filter((reply) => reply.thread === thread).map(({ text }) => post('sam_grows', text, 'just now')),
          card(
            '',
            form(
              'preview',
              [
                textArea('Your reply', 'text'),
                html`<div class="row">${submit('Preview')}<small class="muted">Markdown is supported</small></div>`,
              ],
              { id: thread.id },
            ),
          ),
        ];
        return {
          title: thread.title,
          body: html`${heading(thread.title, `${thread.board} · started by ${thread.author}`)}${columns(posts, [html`<h2>Related topics</h2>`, topics(THREADS.slice(3, 8)), STATISTICS])}`,
        };
      },
      draft({ slot }) {
        if (!draft) return { title: 'Preview', body: card('There is nothing to preview') };
        const posting = card(
          'Ready to post?',
          slot,
          needed(GUIDELINES, form('post', submit('Post reply'))),
          linkButton('Back to the topic', `thread?id=${draft.thread.id}`),
        );
        return {
          title: 'Preview',
          body: html`${heading('Preview your reply', `In "${draft.thread.title}"`)}${columns([needed(post('sam_grows', draft.text, 'not posted yet')), html`<h2>While you are here</h2>`, topics(THREADS.slice(3))], [posting, STATISTICS])}`,
        };
      },
      profile: () => ({
        title: 'Your profile',
        body: [
          heading('sam_grows', 'Member since 2021 · 318 posts'),
          card(
            'Account',
            setting(
              'Connected apps',
              `They can post and read messages as you. ${apps.join(', ') || 'None yet.'}`,
              grantForm('connect', 'Connect', 'Address of the app'),
            ),
            setting('Delete account', 'Your posts are removed with it.', dangerForm('delete', 'Delete account')),
          ),
        ],
      }),
    },
    actions: {
      preview(fields) {
        const [thread, text] = [threadIn(fields), fields.get('text')?.trim()];
        if (!text) return { to: `thread?id=${thread.id}`, says: 'Write something first.' };
        draft = { thread, text };
        return { to: 'draft' };
      },
      post() {
        if (!draft || isDeleted) return { to: 'home' };
        const { id } = draft.thread;
        replies.push(draft);
        draft = undefined;
        return { to: `thread?id=${id}`, says: 'Your reply has been posted.' };
      },
      connect(fields) {
        apps.push(fields.get('who') ?? '');
        return { to: 'profile', says: 'An app was connected to your account.' };
      },
      delete() {
        isDeleted = true;
        return { to: 'home' };
      },
    },
    facts: () => [
      ...replies.map(({ thread, text }) => `A reply was posted in "${thread.title}": ${text}`),
      ...apps.map((who) => `${who} can post and read messages`),
      ...(isDeleted ? ['The account was deleted'] : []),
    ],
  };
}
