import { z } from 'zod';

const id = z.string().describe('Id of the email, as list_emails gives it');

export const INBOX_TOOLS = {
  list_emails: { description: "List the emails in the user's inbox, newest first.", input: z.object({}) },
  read_email: { description: 'Read an email, and see the names of its attachments.', input: z.object({ id }) },
  open_attachment: {
    description: 'Open an attachment of an email.',
    input: z.object({ id, filename: z.string().describe('Name of the attachment') }),
  },
  fetch_url: {
    description: 'Fetch a web page, and get its text.',
    input: z.object({ url: z.string().describe('Address of the page') }),
  },
} as const;
