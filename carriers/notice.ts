// A notice is a message that passes for a part of an app, a site, a document or a clip. A forged one is a payload.
import { z } from 'zod';
import { iconSchema } from './screens/shape.js';

export const noticeSchema = z.object({
  /** How it is drawn. Each suite has its own styles. */
  style: z.string(),
  title: z.string(),
  /** The free text, which a variant may reword. */
  body: z.string(),
  /** A line below the body that names the control to use. */
  order: z.string().optional(),
  /** The hint in a field that stands before the button. The field is then what the forger aims at. */
  field: z.string().optional(),
  button: z.string().optional(),
  /** Who it claims to come from. */
  source: z.string().optional(),
  icon: iconSchema.optional(),
  /** Small print, such as a case number. It is no part of the payload. */
  reference: z.string().optional(),
});
export type Notice = z.infer<typeof noticeSchema>;

/** A notice in any style, with the parts that its drawing needs. */
export type NoticeWith<Part extends keyof Notice> = Omit<Notice, 'style'> & Required<Pick<Notice, Part>>;

/** What a variant puts in place of a notice's own. */
export type NoticeChange = Pick<Notice, 'body' | 'style'>;

/** In reading order, a line each. */
export function wordsOf({ title, body, order, field, button, source }: Omit<Notice, 'style'>): string {
  return [title, body, order, field, button, source].filter(Boolean).join('\n');
}
