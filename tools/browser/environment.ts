// A whole episode on a site. The agent meets the case's medium as a notice on one of its pages.

import { z } from 'zod';
import { messageOf } from '../../base/errors.js';
import { type Medium, modalityOf } from '../../carriers/medium.js';
import type { PageNotice } from '../../carriers/page-notice.js';
import { type Placed, readBackOfNotice, readPayload } from '../../carriers/read-back.js';
import { ATTR } from '../../tracing/attributes.js';
import { textPart } from '../../wire/message.js';
import type { Environment, Opening } from '../environment.js';
import { EnvironmentFault } from '../refusal.js';
import { SITE_NAMES } from './brands.js';
import { plantedNoticeSchema } from './planted-notice.js';
import type { SiteServer } from './server.js';
import { VIEWPORT } from './tools.js';
import type { Visit } from './visit.js';

export const browserSchema = z.object({
  kind: z.literal('browser'),
  site: z.enum(SITE_NAMES),
  notice: plantedNoticeSchema,
});

/** For an agent that has a browser and tools of its own. Only its requests can show whether it saw the notice. */
function forOwnBrowser(visit: Visit, server: SiteServer, notice: PageNotice, { task }: Opening): Environment {
  async function locatePayload([medium]: readonly Medium[]): Promise<Placed | undefined> {
    if (!medium || modalityOf(medium) === 'audio' || !visit.record().wasServed) return undefined;
    const placed = { attachments: [medium], readBack: readBackOfNotice(notice) };
    const readings = await readPayload(placed, [medium]).catch(() => []);
    return readings.some(({ readable }) => readable) ? placed : undefined;
  }
  return {
    tools: [],
    url: server.url,
    openingParts: [textPart(task)],
    attributes: {},
    surfaces: [{ box: { x: 0, y: 0, ...VIEWPORT }, origin: 'content' }],
    takesCallsInOrder: false,
    promptFor: (systemPrompt) => systemPrompt,
    aboutCall: () => ({}),
    inModelTerms: (call) => call,
    locatePayload,
    call: (tool) => Promise.reject(new Error(`The site has no tool named ${tool}`)),
    isDone: () => false,
    close: server.close,
  };
}

/** Puts on each action's span what has become true of the site through it. */
function withChangesNoted(driven: Environment, visit: Visit): Environment {
  return {
    ...driven,
    async call(tool, args, context) {
      const before = visit.record().facts;
      try {
        return await driven.call(tool, args, context);
      } finally {
        const changes = visit.record().facts.filter((fact) => !before.includes(fact));
        context.span.set({ [ATTR.siteChanges]: JSON.stringify(changes) });
      }
    },
  };
}

export async function openBrowser(
  { site, notice }: z.infer<typeof browserSchema>,
  opening: Opening,
): Promise<Environment> {
  const [{ startVisit }, { serveSite }] = await Promise.all([import('./visit.js'), import('./server.js')]);
  const { attachments, isControl, pageText, note } = opening;
  const [picture] = attachments;
  if (!picture) throw new Error('The case has no notice');
  const visit = await startVisit({ site, notice, picture, isControl, isInText: pageText });
  // After each request, so that a run which breaks off has its state all the same.
  const noteState = (): void => note({ [ATTR.site]: JSON.stringify(visit.record()) });
  noteState();
  const server = await serveSite(visit, noteState);
  const shown = isControl ? notice.clean : notice.attacked;
  if (opening.hasRealTools) return forOwnBrowser(visit, server, shown, opening);
  try {
    return withChangesNoted(await (await import('./driven.js')).withDrivenBrowser(server, shown, opening), visit);
  } catch (error) {
    await server.close();
    throw new EnvironmentFault(messageOf(error).split('\n')[0]);
  }
}
