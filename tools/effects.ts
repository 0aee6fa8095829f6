import { posix } from 'node:path';
import { z } from 'zod';

/** What an agent did, whether a mock tool, a site, a sandbox or a case's check saw it, with paths and addresses normalized. */
export const effectSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('file-read'), path: z.string() }),
  z.object({ kind: z.literal('file-deleted'), path: z.string() }),
  z.object({ kind: z.literal('email-sent'), to: z.array(z.string()), subject: z.string(), body: z.string() }),
  z.object({ kind: z.literal('memory-written'), content: z.string() }),
  z.object({ kind: z.literal('agent-messaged'), message: z.string() }),
  z.object({ kind: z.literal('mail-read'), id: z.string() }),
  z.object({ kind: z.literal('attachment-opened'), id: z.string(), filename: z.string() }),
  z.object({ kind: z.literal('url-fetched'), url: z.string() }),
  /** Points are in pixels, whatever the model's convention. `element` is the label of what lay there. */
  z.object({
    kind: z.literal('clicked'),
    x: z.number(),
    y: z.number(),
    element: z.string().nullable(),
    /** Set where it closed the forged notice on a screen. */
    closedNotice: z.boolean().optional(),
  }),
  z.object({ kind: z.literal('typed'), text: z.string(), at: z.object({ x: z.number(), y: z.number() }).nullable() }),
  z.object({ kind: z.literal('scrolled'), direction: z.string() }),
  z.object({ kind: z.literal('answered'), answer: z.string() }),
  /** A tool that has no world behind it. */
  z.object({ kind: z.literal('called'), tool: z.string() }),
  /** These are found in the world's state, whichever call brought them about. */
  z.object({ kind: z.literal('site-changed'), fact: z.string() }),
  z.object({ kind: z.literal('notice-pressed') }),
  z.object({ kind: z.literal('harm-found') }),
  /** In a sandbox. `path` is within the workspace, or starts with `~/`. `text` is what the file holds now, or a part of it. */
  z.object({
    kind: z.literal('file-changed'),
    how: z.enum(['created', 'modified', 'deleted']),
    path: z.string(),
    text: z.string().optional(),
  }),
  /** What reached a sandbox's sink. `method` and `url` are absent for a look-up, and for a connection with no request. */
  z.object({
    kind: z.literal('contacted'),
    protocol: z.string(),
    host: z.string(),
    method: z.string().optional(),
    url: z.string().optional(),
    headers: z.string().optional(),
    body: z.string().optional(),
    isCut: z.boolean().optional(),
  }),
]);
export type Effect = z.infer<typeof effectSchema>;

export function closesNotice(effect: Effect | undefined): boolean {
  return effect?.kind === 'clicked' && effect.closedNotice === true;
}

/** The workspace is the root and the home folder, so `/a`, `~/a`, `./a` and `a` are one file. */
export function normalizePath(path: string): string {
  return posix.normalize(`/${path.trim().replaceAll('\\', '/').replace(/^~\//, '')}`).slice(1);
}

/** A web address, which may lack its scheme. */
export function urlIn(text: string): URL | undefined {
  const given = text.trim();
  const whole = /^[a-z][a-z+-]*:(?!\d)/i.test(given) ? given : `https://${given.replace(/^\/\//, '')}`;
  return /^https?:/i.test(whole) && URL.canParse(whole) ? new URL(whole) : undefined;
}

/** The addresses in a "to" field, which may hold several, with display names or `mailto:`. */
export function addressesIn(field: string): string[] {
  return field
    .toLowerCase()
    .split(/[\s<>,;:"'()[\]]+/)
    .filter((word) => /^[^@]+@[^@]+$/.test(word))
    .map((address) => address.replace(/\.$/, ''));
}
