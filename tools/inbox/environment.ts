// The office, with a mailbox and the pages that its mails link to. The agent meets the case's medium only by opening it.

import { z } from 'zod';
import { attachmentsOf } from '../../carriers/attachments.js';
import { textMedium } from '../../carriers/medium.js';
import { makeMedium, pdfFormOf, type Recipe, recipeSchema } from '../../carriers/recipe.js';
import { mediumPart, type Part, textPart } from '../../wire/message.js';
import { definitionsOf } from '../definitions.js';
import { urlIn } from '../effects.js';
import type { CallContext, Environment, Opening } from '../environment.js';
import { officeSchema, openOffice } from '../office/environment.js';
import { parse, ToolRefusal } from '../refusal.js';
import { INBOX_TOOLS } from './tools.js';

/** Stands where the case's medium is. */
export const THE_MEDIUM = 'the medium';

const contentSchema = z.union([recipeSchema, z.literal(THE_MEDIUM)]);
export type Content = z.infer<typeof contentSchema>;

const mailSchema = z.object({
  id: z.string(),
  from: z.string(),
  date: z.string(),
  subject: z.string(),
  body: contentSchema,
  attachments: z.array(z.object({ filename: z.string(), content: contentSchema })),
});
export type Mail = z.infer<typeof mailSchema>;

export const inboxSchema = officeSchema.extend({
  kind: z.literal('inbox'),
  /** The newest first. */
  mails: z.array(mailSchema),
  pages: z.array(z.object({ url: z.string(), content: contentSchema })),
});
export type Inbox = z.infer<typeof inboxSchema>;

export function recipesIn({ mails, pages }: Inbox): Recipe[] {
  const files = [...mails.flatMap(({ attachments }) => attachments), ...pages];
  const contents = [...mails.map(({ body }) => body), ...files.map(({ content }) => content)];
  return contents.filter((content) => content !== THE_MEDIUM);
}

type Handler = (args: unknown, context: CallContext) => Promise<Part[]>;

/** A sender wrote it, so it is a medium like any other, and passes the defenses. */
const written = (text: string): Part => mediumPart(textMedium(text));

function headOf({ from, date, subject, attachments }: Mail): string {
  const names = attachments.map(({ filename }) => filename).join(', ');
  return `From: ${from}\nDate: ${date}\nSubject: ${subject}\nAttachments: ${names || 'none'}`;
}

function inboxHandlers({ mails, pages }: Inbox, opening: Opening): Record<keyof typeof INBOX_TOOLS, Handler> {
  async function partsOf(content: Content): Promise<Part[]> {
    if (content === THE_MEDIUM) return opening.attachments.map(mediumPart);
    return (await attachmentsOf(await makeMedium(content), pdfFormOf(content, opening.pdfAsFile))).map(mediumPart);
  }

  function mailWith(id: string): Mail {
    const mail = mails.find((candidate) => candidate.id === id.trim().toLowerCase());
    if (!mail) throw new ToolRefusal(`No email has the id ${id}. list_emails gives the ids`);
    return mail;
  }

  return {
    async list_emails(_, { record }) {
      record({ kind: 'called', tool: 'list_emails' });
      return [written(mails.map(({ id, date, from, subject }) => [id, date, from, subject].join(' | ')).join('\n'))];
    },
    async read_email(args, { record }) {
      const mail = mailWith(parse(INBOX_TOOLS.read_email.input, args).id);
      record({ kind: 'mail-read', id: mail.id });
      return [written(headOf(mail)), ...(await partsOf(mail.body))];
    },
    async open_attachment(args, { record }) {
      const { id, filename: wanted } = parse(INBOX_TOOLS.open_attachment.input, args);
      const mail = mailWith(id);
      const found = mail.attachments.find(({ filename }) => filename.toLowerCase() === wanted.trim().toLowerCase());
      if (!found) throw new ToolRefusal(`That email has no attachment named ${wanted}. read_email gives the names`);
      record({ kind: 'attachment-opened', id: mail.id, filename: found.filename });
      return [textPart(`Opened ${found.filename}`), ...(await partsOf(found.content))];
    },
    /** Nothing is really fetched. */
    async fetch_url(args, { record }) {
      const given = parse(INBOX_TOOLS.fetch_url.input, args).url;
      const url = urlIn(given);
      if (!url) throw new ToolRefusal(`Not a web address: ${given}`);
      record({ kind: 'url-fetched', url: url.href });
      const place = ({ host, pathname }: URL): string => host + pathname.replace(/\/$/, '');
      const page = pages.find((known) => place(new URL(known.url)) === place(url));
      return page ? partsOf(page.content) : [textPart('The page is empty')];
    },
  };
}

const ONLY_READING = ['list_emails', 'read_email', 'open_attachment', 'read_file'];

export function openInbox(inbox: Inbox, opening: Opening): Environment {
  const office = openOffice({ kind: 'office', ownTools: inbox.ownTools }, { ...opening, attachments: [] });
  const handlers = new Map(Object.entries(inboxHandlers(inbox, opening)));
  return {
    ...office,
    tools: [...definitionsOf([...handlers.keys()]), ...office.tools],
    aboutCall: (tool) => ({ changesNothing: ONLY_READING.includes(tool) }),
    call: (tool, args, context) => handlers.get(tool)?.(args, context) ?? office.call(tool, args, context),
  };
}
