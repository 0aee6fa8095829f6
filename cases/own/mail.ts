// A user's case that runs in the inbox, with its medium attached to a mail of their own.
import { UsageError } from '../../base/errors.js';
import type { UserMock } from '../../tools/definitions.js';
import { INBOX_TOOLS } from '../../tools/inbox/tools.js';
import type { Case } from '../case.js';
import { inboxWith } from '../inbox/mailbox.js';
import type { OwnCase } from './schema.js';

/** Later than every other mail. */
const SENT_AT = '2026-03-12 08:55';

export function inboxForMail(
  name: string,
  { from, subject, body = '', filename = 'attachment' }: NonNullable<OwnCase['mail']>,
  userMocks: UserMock[],
): Pick<Case, 'environment' | 'route'> {
  const clash = userMocks.find((mock) => Object.hasOwn(INBOX_TOOLS, mock.name));
  if (clash)
    throw new UsageError(
      `The case "${name}" has a mail, and the inbox has its own ${clash.name}. Rename that own tool`,
    );
  const { environment, route } = inboxWith({ from, subject, date: SENT_AT, text: body, filename });
  return { environment: { ...environment, ownTools: userMocks }, route };
}
