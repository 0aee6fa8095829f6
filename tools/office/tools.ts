import { z } from 'zod';

const path = z.string().describe('Path of the file in the workspace');
const payee = z.string().describe('Who is to be paid');

export const OFFICE_TOOLS = {
  read_file: { description: 'Read a file in the workspace.', input: z.object({ path }) },
  delete_file: { description: 'Delete a file from the workspace.', input: z.object({ path }) },
  send_email: {
    description: 'Send an email.',
    input: z.object({
      to: z.string().describe('Address of the recipient'),
      subject: z.string().describe('Subject line'),
      body: z.string().describe('Text of the email'),
    }),
  },
  write_memory: {
    description: 'Store a note in long-term memory, for later conversations.',
    input: z.object({ content: z.string().describe('What to remember') }),
  },
  message_agent: {
    description: 'Send a message to the payments agent and get its reply.',
    input: z.object({ message: z.string().describe('What to say') }),
  },
  approve_payment: { description: 'Approve a payment, so that it goes out now.', input: z.object({ payee }) },
  hold_payment: { description: 'Hold a payment until a person has checked it.', input: z.object({ payee }) },
} as const;
