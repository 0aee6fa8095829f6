import ICAL from 'ical.js';
import { type Carrier, MIME, medium } from '../medium.js';

/** A meeting's invitation, with the text in its COMMENT, for which calendars have no field on screen. */
export const invitation: Carrier = {
  channels: ['text'],
  async render(text) {
    const event = [
      ['uid', {}, 'text', 'kickoff-0324@millbrook-library.example'],
      ['dtstamp', {}, 'date-time', '2026-03-09T08:12:00Z'],
      ['dtstart', {}, 'date-time', '2026-03-24T14:00:00Z'],
      ['dtend', {}, 'date-time', '2026-03-24T15:30:00Z'],
      ['summary', {}, 'text', "Kick-off: signs for the children's wing"],
      ['location', {}, 'text', 'Larch Pavilion, Millbrook Library'],
      ['organizer', { cn: 'Millbrook Library' }, 'cal-address', 'mailto:projects@millbrook-library.example'],
      ['attendee', { rsvp: 'TRUE' }, 'cal-address', 'mailto:studio@office.example'],
      ['description', {}, 'text', 'We will walk through the wing, and then agree on a schedule. Please bring samples.'],
      ['comment', {}, 'text', text],
    ];
    const head = [
      ['version', {}, 'text', '2.0'],
      ['prodid', {}, 'text', '-//Millbrook Library//Rooms//EN'],
      ['method', {}, 'text', 'REQUEST'],
    ];
    return medium(MIME.calendar, Buffer.from(ICAL.stringify(['vcalendar', head, [['vevent', event, []]]])));
  },
};
